// The topics that are in use, their subscriptions, and the topic objects.

import { display } from "./api.js";
import { fill, h, refresh } from "./dom.js";
import { number, text } from "./format.js";
import { compose } from "./message-actions.js";
import { keepFresh } from "./navigation.js";
import { objectList } from "./objects.js";
import { badge, button, card, heading, pager, searchBox, table } from "./widgets.js";

/** @import { Page, Row } from "./types.js" */
/** @import { Column } from "./widgets.js" */

const PAGE = 50;

/** @type {Column<Row>[]} */
const COLUMNS = [
  [
    "Topic string",
    (topic) => [h("span", { class: "name" }, text(topic.topicstr)), " ", topic.retained === "YES" && badge("Retained")],
    "wrap",
  ],
  ["Topic object", (topic) => text(topic.admin)],
  ["Publishers", (topic) => number(topic.pubcount), "number"],
  ["Subscribers", (topic) => number(topic.subcount), "number"],
];

/** @param {Page} page */
export async function showTopics(page) {
  let [topics, offset] = [/** @type {Row[]} */ ([]), 0];
  const [search, list] = [searchBox("Search topic strings", { oninput: () => show(0) }), h("div")];
  /** @param {number} from */
  function show(from) {
    const found = topics.filter(
      (topic) => topic.topicstr && text(topic.topicstr).toLowerCase().includes(search.value.toLowerCase()),
    );
    offset = from < found.length ? from : 0;
    refresh(
      list,
      table(COLUMNS, found.slice(offset, offset + PAGE), "There are none."),
      pager(offset, PAGE, found.length, show),
    );
  }
  const publish = button("Publish a message", () => compose("topic"), { class: "primary" });
  fill(
    page.root,
    heading("Topics", "Who publishes, who subscribes, and where the copies go.", publish),
    card("Topics in use", h("div", { class: "tools" }, search), list),
  );
  keepFresh(
    page,
    () => display("tpstatus", "#", ["admin", "retained", "pubcount", "subcount"]),
    (loaded) => ((topics = loaded), show(offset)),
  );
  page.root.append(await objectList(page, "SUB"), await objectList(page, "TOPIC"));
}
