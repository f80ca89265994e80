// The nodes that hold this queue manager, and how far each is behind the leader.

import { get } from "./api.js";
import { fill, h, refresh } from "./dom.js";
import { counted, size } from "./format.js";
import { keepFresh } from "./navigation.js";
import { badge, card, heading, table } from "./widgets.js";

/** @import { Page, Replica } from "./types.js" */
/** @import { Column } from "./widgets.js" */

/** @param {Replica} replica */
function state({ role, isInSync }) {
  if (isInSync) return badge("In sync", "good");
  return role === "Unknown" ? badge("Not answering", "bad") : badge("Catching up", "warn");
}

/** @type {Column<Replica>[]} */
const COLUMNS = [
  ["Node", ({ name }) => h("span", { class: "name" }, name)],
  ["Address", ({ address }) => address],
  ["Role", ({ role }) => role],
  ["State", state],
  ["Backlog", ({ backlogBytes }) => (backlogBytes === null ? "" : size(backlogBytes)), "number"],
];

/** @param {Replica[]} replicas */
function margin(replicas) {
  const inSync = replicas.filter(({ isInSync }) => isInSync).length;
  const spare = inSync - Math.ceil(replicas.length / 2);
  const outlook = spare > 0 ? `It survives the loss of ${counted(spare, "node")}.` : "Another loss may stop it.";
  return h("p", {}, `${inSync} of ${replicas.length} are in sync. ${outlook}`);
}

/** @param {Page} page */
export function showReplicas(page) {
  const list = h("div");
  fill(
    page.root,
    heading("Replicas", "The nodes that hold this queue manager. The active one serves."),
    card("", list),
  );
  /** @returns {Promise<{replicas: Replica[]}>} */
  const load = () => get("/replicas");
  keepFresh(page, load, ({ replicas }) =>
    refresh(list, replicas.length > 0 && margin(replicas), table(COLUMNS, replicas, "It runs on a single node.")),
  );
}
