// One queue: its figures, who has it open, and its messages.

import { Refused, display, post, queuePath, run, unlessForbidden } from "./api.js";
import { COUNTERS, chart, record } from "./charts.js";
import { fill, h, refresh } from "./dom.js";
import { age, counted, number, rate, text } from "./format.js";
import { compose } from "./message-actions.js";
import { messageList } from "./messages.js";
import { quote, typeOf } from "./mqsc.js";
import { keepFresh, link, queueLink } from "./navigation.js";
import { edit, preview, remove } from "./object-form.js";
import { about, badges, queueTypes } from "./queues.js";
import { ask, button, card, heading, nothing, table } from "./widgets.js";

/** @import { Child, Page, Row } from "./types.js" */
/** @import { Column } from "./widgets.js" */

const MAX_HANDLES = 200;
const OBJECT_OPEN = 4004;

/** @param {Row} handle */
const purposes = (handle) =>
  [
    handle.input !== "NO" && (handle.input === "EXCL" ? "Get (exclusive)" : "Get"),
    handle.output === "YES" && "Put",
    handle.browse === "YES" && "Browse",
    handle.inquire === "YES" && "Inquire",
    handle.set === "YES" && "Set",
  ]
    .filter(Boolean)
    .join(", ");

/** @type {Column<Row>[]} */
const HANDLE_COLUMNS = [
  ["Application", (handle) => text(handle.appltag)],
  ["User", (handle) => text(handle.userid)],
  ["Open for", purposes],
  ["Channel", (handle) => text(handle.channel)],
  ["Address", (handle) => text(handle.conname)],
];

/** @param {string} title @param {string} value @param {Child} below */
const figure = (title, value, below) =>
  h(
    "div",
    { class: "card figure", role: "group", "aria-label": title },
    h("small", {}, title),
    h("strong", {}, value || "–"),
    below,
  );

/** @param {Row} queue */
function figures(queue) {
  const history = record(queue);
  /** @param {string} verb @param {Row[string]} date @param {Row[string]} time */
  const last = (verb, date, time) =>
    h("small", {}, date ? `Last ${verb} ${date} ${text(time).replaceAll(".", ":")} UTC` : `No ${verb} since the start`);
  return [
    figure(`Depth, of ${number(queue.maxdepth)}`, number(queue.curdepth), chart(history, "depth")),
    figure("Puts a second", rate(history.at(-1)?.in), chart(history, "in")),
    figure("Gets a second", rate(history.at(-1)?.out), chart(history, "out")),
    figure("Oldest message", queue.curdepth ? age(queue.msgage) : "", [
      last("put", queue.lputdate, queue.lputtime),
      last("get", queue.lgetdate, queue.lgettime),
    ]),
  ];
}

/** CLEAR refuses a queue that is open, so the messages of such a queue are got. @param {string} name @param {Row} queue */
function purge(name, queue) {
  const [command, limit] = [`CLEAR QLOCAL(${quote(name)})`, Number(queue.curdepth)];
  const body = h(
    "p",
    {},
    `Every message is lost. If applications have the queue open, the first ${number(limit)} are got and discarded instead.`,
  );
  return ask({ title: `Purge ${name}`, verb: "Purge", body, footer: preview(command), isDangerous: true }, async () => {
    try {
      return (await run(command)).join(" ");
    } catch (error) {
      if (!(error instanceof Refused && error.reason === OBJECT_OPEN)) throw error;
      /** @type {{done: number}} */
      const { done } = await post(`${queuePath(name)}/purge`, { limit });
      return `${counted(done, "message")} discarded.`;
    }
  });
}

/** @param {string} name @returns {Promise<{queue: Row, handles: Row[]}>} */
async function load(name) {
  const [queue] = await display("queue", name);
  if (!queue) throw new Error(`There is no queue '${name}'. Names are case-sensitive.`);
  if (queue.type !== "QLOCAL") return { queue, handles: [] };
  const [[status], handles] = await Promise.all([
    display("qstatus", name, ["all", ...Object.values(COUNTERS)]),
    display("qstatus", name, ["all"], { type: "HANDLE" }),
  ]);
  return { queue: { ...queue, ...status, type: queue.type }, handles };
}

/** @param {Page} page */
export function showQueue(page) {
  const { root, subject: name } = page;
  const [tags, summary, actions] = [h("span", { class: "row" }), h("span"), h("div", { class: "row" })];
  const [numbers, holders, messages] = [h("div", { class: "figures" }), h("div"), h("div")];
  /** @type {(() => unknown) | undefined} */
  let reloadMessages;
  const changed = () => (reload(), reloadMessages?.());
  const put = button("Put a message", async () => (await compose("queue", name)) && changed(), { class: "primary" });
  fill(root, heading([h("span", { class: "name" }, name), tags], summary, actions, put), numbers, holders, messages);
  /** @param {Row} queue */
  function buttons(queue) {
    const type = async () => typeOf(await queueTypes(), queue);
    return [
      button("Edit", async () => (await edit(await type(), queue)) && reload()),
      queue.type === "QLOCAL" && button("Purge", async () => (await purge(name, queue)) && changed()),
      button("Delete queue", async () => (await remove(await type(), queue)) && location.assign(link("queues"))),
    ];
  }
  // A user who may not display the queue may still be allowed to browse it.
  const reload = keepFresh(
    page,
    () => load(name).catch(unlessForbidden),
    (loaded) => {
      if (Array.isArray(loaded) || loaded.queue.type === "QLOCAL")
        reloadMessages ??= messageList(page, messages, reload);
      if (Array.isArray(loaded)) return refresh(summary, "You lack the authority to display this queue's attributes.");
      const { queue, handles } = loaded;
      refresh(tags, badges(queue));
      refresh(summary, about(queue));
      refresh(actions, buttons(queue));
      if (queue.type === "QLOCAL") {
        refresh(numbers, figures(queue));
        const title =
          handles.length > MAX_HANDLES ? `Open by (${MAX_HANDLES} of ${number(handles.length)})` : "Open by";
        const list = handles.length
          ? table(HANDLE_COLUMNS, handles.slice(0, MAX_HANDLES), "")
          : h("small", {}, "No application has it open.");
        refresh(holders, h("section", { class: "card holders" }, h("h2", {}, title), list));
      } else {
        const onward =
          queue.type === "QREMOTE"
            ? [" Follow them on ", h("a", { href: link("network") }, "the network"), "."]
            : queue.targtype === "QUEUE" && queue.target && [" They go to ", queueLink(text(queue.target)), "."];
        refresh(holders, card("", nothing(["This queue holds no messages itself.", onward])));
      }
    },
  );
}
