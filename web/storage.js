// What the client remembers, and for how long.

class Store {
  /** @type {Pick<Storage, "getItem" | "setItem" | "removeItem">} */
  #storage;

  /** @param {"sessionStorage" | "localStorage"} name */
  constructor(name) {
    try {
      this.#storage = window[name];
    } catch {
      // A browser that blocks site data throws here. The page then remembers until it is closed.
      const items = new Map();
      this.#storage = {
        getItem: (key) => items.get(key) ?? null,
        setItem: (key, value) => items.set(key, value),
        removeItem: (key) => items.delete(key),
      };
    }
  }

  /** @param {string} key */
  get(key) {
    return this.#storage.getItem(`flickerd.${key}`);
  }

  /**
   * @param {string} key
   * @param {string | null} value Null forgets it.
   */
  set(key, value) {
    if (value === null) this.#storage.removeItem(`flickerd.${key}`);
    else this.#storage.setItem(`flickerd.${key}`, value);
  }
}

/** Credentials go here, so that they do not outlive the tab on a shared computer. */
export const tabStore = new Store('sessionStorage');
export const browserStore = new Store('localStorage');
