// The addresses of pages, and keeping a page up to date while it is shown.

import { isForbidden } from "./api.js";
import { h, refresh } from "./dom.js";
import { problem } from "./widgets.js";

/** @import { Page } from "./types.js" */

const REFRESH_MS = 2000;
/** A slow refresh waits this many times as long as it took, so an open page stays a small part of the load. */
const REST_FACTOR = 10;
const MAX_REST_MS = 20_000;

/** @param {string} section @param {string} [subject] @param {Record<string, string>} [query] */
export function link(section, subject = "", query = {}) {
  const parameters = new URLSearchParams(Object.entries(query).filter(([, value]) => value)).toString();
  return `#/${section}${subject && `/${encodeURIComponent(subject)}`}${parameters && `?${parameters}`}`;
}

/** @param {string} name */
export const queueLink = (name) => h("a", { class: "name", href: link("queues", name) }, name);

/** Puts the page's state in its address, without showing it afresh. @param {string} address */
export const remember = (address) => history.replaceState(null, "", address);

/**
 * Loads and shows again and again until the user leaves. The function that it returns does so at once.
 * @template T @param {Page} page @param {() => Promise<T>} load @param {(loaded: T) => void} show
 */
export function keepFresh({ root, signal }, load, show) {
  const notice = h("div");
  root.querySelector("header")?.after(notice);
  let [timer, latest] = [0, 0];
  async function now() {
    clearTimeout(timer);
    const [turn, started] = [++latest, performance.now()];
    const isLatest = () => turn === latest && !signal.aborted;
    try {
      const loaded = await load();
      if (!isLatest()) return;
      refresh(notice);
      show(loaded);
    } catch (error) {
      if (!isLatest()) return;
      refresh(notice, problem(error));
      if (isForbidden(error)) return;
    }
    const rest = Math.min(MAX_REST_MS, REST_FACTOR * (performance.now() - started));
    timer = setTimeout(() => document.hidden || now(), Math.max(REFRESH_MS, rest));
  }
  signal.addEventListener("abort", () => clearTimeout(timer));
  document.addEventListener("visibilitychange", () => document.hidden || now(), { signal });
  void now();
  return now;
}

/** Waits for a pause in the typing. @param {() => unknown} action */
export function debounced(action) {
  let timer = 0;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(action, 200);
  };
}
