/** Whether this browser has been through the tutorial, so that it is not offered again. */

import { readStored, store } from "../shared/stored.js";

const KEY = "spiderhub.learned";

export const hasLearned = () => readStored(KEY) !== null;

export const noteLearned = () => store(KEY, "true");
