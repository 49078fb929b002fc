/** A link's picture, as a file for the share sheet. */

/** The sheet opens only for a few seconds after a tap, and a link is worth sending without its picture. */
const PATIENCE_MS = 2000;

/** @type {{address: string, file: Promise<File | null>} | null} */
let latest = null;

addEventListener("renamed", () => {
  latest = null;
});

/** @param {BlobPart[]} parts */
const asFile = (parts) => new File(parts, "spider-solitaire.png", { type: "image/png" });

/** @param {string} address @returns {Promise<File | null>} */
async function download(address) {
  try {
    const response = await fetch(address);
    if (response.ok) return asFile([await response.blob()]);
  } catch {
    // As with a refusal, the next tap tries again.
  }
  if (latest?.address === address) latest = null;
  return null;
}

/**
 * Fetch a picture, once, if the browser could share it. Call it ahead of the tap where its address is known.
 * @param {string | undefined} address
 * @returns {Promise<File | null>}
 */
export async function fetchPicture(address) {
  if (!address || !navigator.canShare?.({ files: [asFile([])] })) return null;
  if (latest?.address !== address) latest = { address, file: download(address) };
  return latest.file;
}

/**
 * `fetchPicture` for after a tap: it gives up on one that is slow to come.
 * @param {string | undefined} address
 * @returns {Promise<File | null>}
 */
export function pictureInTime(address) {
  return Promise.race([fetchPicture(address), new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, null))]);
}
