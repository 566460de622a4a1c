// The part of the address after "#", which never reaches the server.

/** Reads the address bar, and takes any token out of it and out of this history entry. */
export function takeLink() {
  const fields = new URLSearchParams(location.hash.slice(1).replaceAll('+', '%2B'));
  const token = fields.get('token');
  if (token !== null) {
    fields.delete('token');
    history.replaceState(null, '', linkWith(fields.toString()));
  }
  return { token, demo: fields.get('demo'), watch: fields.get('watch') };
}

/** @param {string} id */
export function watchLink(id) {
  return linkWith(new URLSearchParams({ watch: id }).toString());
}

/**
 * Makes a reload return to this instance.
 * @param {string} id
 */
export function showInAddressBar(id) {
  history.replaceState(null, '', watchLink(id));
}

/** @param {string} fragment */
function linkWith(fragment) {
  return Object.assign(new URL(location.pathname, location.href), { hash: fragment }).href;
}
