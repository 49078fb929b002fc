import { Connection } from "./connection.js";

const PING_MS = 15_000;
const SILENCE_MS = 5000;
const LAST_RETRY_MS = 20_000;

/**
 * Listen to a socket for as long as the page is open. Messages sent during a gap are lost, so a feed
 * starts each connection with its whole state.
 * @param {string} path
 * @param {(message: any) => void} onMessage Gets every message but the heartbeat's.
 * @param {(live: boolean) => void} [onLive] Told when the connection opens or is lost.
 * @returns {{send: (message: object) => void, stop: () => void}} What is sent while there is no connection is dropped.
 */
export function follow(path, onMessage, onLive = () => {}) {
  const connection = new Connection(path, {
    openMs: () => PING_MS,
    lastRetryMs: LAST_RETRY_MS,
    ping,
    opened() {
      connection.after(PING_MS, ping);
      onLive(true);
    },
    received(message) {
      if (message.type !== "pong") return onMessage(message);
      // Only a connection that has lasted counts as healthy, and only a pong delays the next ping:
      // the server takes pings as the sign that this player is still here.
      connection.healthy();
      connection.after(PING_MS, ping);
    },
    dropped: () => onLive(false),
  });

  function ping() {
    if (connection.send({ type: "ping" })) connection.after(SILENCE_MS, () => connection.retry());
  }

  connection.start();
  return { send: (message) => connection.send(message), stop: () => connection.close() };
}
