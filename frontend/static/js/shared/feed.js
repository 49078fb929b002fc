const PING_MS = 15_000;
const SILENCE_MS = 5000;
const FIRST_RETRY_MS = 500;
const LAST_RETRY_MS = 20_000;
// The session has ended, or there is nothing here for this player: asking again would not help.
const FINAL_CODES = [4401, 4403, 4404];

/**
 * Listen to a socket for as long as the page is open. Messages sent during a gap are lost, so a feed
 * starts each connection with its whole state.
 * @param {string} path
 * @param {(message: any) => void} onMessage Gets every message but the heartbeat's.
 * @param {(live: boolean) => void} [onLive] Told when the connection opens or is lost.
 * @returns {{send: (message: object) => void, stop: () => void}} What is sent while there is no connection is dropped.
 */
export function follow(path, onMessage, onLive = () => {}) {
  /** @type {WebSocket | null} */
  let socket = null;
  let failures = 0;
  let timer = 0;
  const listeners = new AbortController();

  /** @param {() => void} step @param {number} ms */
  function next(step, ms) {
    clearTimeout(timer);
    timer = setTimeout(step, ms);
  }

  function connect() {
    socket = new WebSocket(new URL(path, location.href).href.replace(/^http/, "ws"));
    next(retry, PING_MS);
    socket.onopen = () => {
      next(ping, PING_MS);
      onLive(true);
    };
    socket.onclose = ({ code }) => (FINAL_CODES.includes(code) ? stop() : retry());
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if (message.type === "pong") {
        // Only a connection that has lasted counts as healthy, and only a pong delays the next ping:
        // the server takes pings as the sign that this player is still here.
        failures = 0;
        next(ping, PING_MS);
      } else onMessage(message);
    };
  }

  function ping() {
    socket?.send('{"type":"ping"}');
    next(retry, SILENCE_MS);
  }

  function drop() {
    clearTimeout(timer);
    if (socket) {
      socket.onopen = socket.onclose = socket.onmessage = null;
      socket.close();
    }
    socket = null;
    onLive(false);
  }

  function retry() {
    drop();
    next(connect, Math.min(LAST_RETRY_MS, FIRST_RETRY_MS * 2 ** failures++) * (0.5 + Math.random()));
  }

  function stop() {
    drop();
    listeners.abort();
  }

  function wake() {
    if (document.hidden) return;
    if (!socket) connect();
    else if (socket.readyState === WebSocket.OPEN) ping();
  }

  addEventListener("online", wake, { signal: listeners.signal });
  document.addEventListener("visibilitychange", wake, { signal: listeners.signal });
  connect();
  return { stop, send: (message) => socket?.readyState === WebSocket.OPEN && socket.send(JSON.stringify(message)) };
}
