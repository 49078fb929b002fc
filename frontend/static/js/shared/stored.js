/** Whether localStorage has such a key, which tells a page if the code for it is worth loading. @param {RegExp} key */
export function isStored(key) {
  try {
    return Object.keys(localStorage).some((each) => key.test(each));
  } catch {
    return false;
  }
}
