/** Whether this browser has been through the tutorial, so that it is not offered again. */

import { isStored } from "../shared/stored.js";

export const hasLearned = () => isStored(/^spiderhub\.learned$/);

export function noteLearned() {
  try {
    localStorage.setItem("spiderhub.learned", "true");
  } catch {
    // Storage is blocked or full: the offer stays.
  }
}
