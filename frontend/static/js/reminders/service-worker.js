// The service worker's part in reminders. The view that serves the worker appends this file, and sets `self.icon`.
{
  /** @type {any} */
  const scope = self;

  /** A window that is elsewhere may hold a game, so it is left there. @param {string} path */
  const open = async (path) => {
    const { href } = new URL(path, location.origin);
    const windows = await scope.clients.matchAll({ type: "window" });
    const there = windows.find((/** @type {{url: string}} */ each) => each.url === href);
    await (there ? there.focus() : scope.clients.openWindow(href));
  };

  scope.addEventListener("push", (/** @type {any} */ event) => {
    const { title, body, url, lang, tag } = event.data.json();
    event.waitUntil(scope.registration.showNotification(title, { body, lang, tag, icon: scope.icon, data: { url } }));
  });

  scope.addEventListener("notificationclick", (/** @type {any} */ event) => {
    event.notification.close();
    event.waitUntil(open(event.notification.data.url));
  });
}
