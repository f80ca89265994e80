// The forms that put, move, replay and delete messages.

import { post, put, queuePath } from "./api.js";
import { h } from "./dom.js";
import { counted } from "./format.js";
import { ask, button, field, input, labelled, select } from "./widgets.js";

/** @import { Outcome, Summary } from "./types.js" */

const ACTIONS = {
  move: {
    verb: "Move",
    past: "moved",
    about: "Each keeps its ids, headers and context. One that cannot be put stays here.",
  },
  replay: {
    verb: "Replay",
    past: "replayed",
    about: "Each goes to its destination again, without the dead-letter header. One that cannot be put stays here.",
  },
  delete: { verb: "Delete", past: "deleted", about: "This cannot be undone." },
};

/** @param {keyof typeof ACTIONS} action @param {string} queue @param {Summary[]} messages @param {() => unknown} onChange */
async function act(action, queue, messages, onChange) {
  const { verb, past, about } = ACTIONS[action];
  const target = input({ required: action === "move", autofocus: true, placeholder: "QUEUE or QUEUE@QMGR" });
  const body = [
    h("p", {}, about),
    action !== "delete" && field(action === "move" ? "To" : "To another queue instead", target),
  ];
  let [keys, hasChanged] = [messages.map((message) => message.key), false];
  await ask(
    { title: `${verb} ${counted(keys.length, "message")}`, verb, body, isDangerous: action === "delete" },
    async () => {
      const [name, ...qmgr] = target.value.trim().split("@");
      /** @type {Outcome} */
      const { done, gone, stayed } = await post(`${queuePath(queue)}/${action}`, {
        keys,
        to: name ? { queue: name, qmgr: qmgr.join("@") } : undefined,
      });
      [keys, hasChanged] = [stayed.map((each) => each.key), true];
      const news = `${counted(done, "message")} ${past}.${gone ? ` ${gone} had already gone.` : ""}`;
      if (!stayed.length) return news;
      const reasons = [...new Set(stayed.map((each) => each.reason.text))].join(", ");
      throw new Error(`${news} ${stayed.length} stayed: ${reasons}. Refusals has the cause and the fix.`);
    },
  );
  if (hasChanged) onChange();
}

/** @param {string} queue @param {Summary[]} messages @param {() => unknown} onChange */
export const actionButtons = (queue, messages, onChange) => [
  messages.some((message) => message.deadLetter) && button("Replay…", () => act("replay", queue, messages, onChange)),
  button("Move…", () => act("move", queue, messages, onChange)),
  button("Delete…", () => act("delete", queue, messages, onChange)),
];

/** A header's value is bytes, and the API reads them as UTF-8. @param {string} value */
const asHeader = (value) => String.fromCharCode(...new TextEncoder().encode(value));

/** @param {"queue" | "topic"} kind @param {string} [name] Without one, the form asks. */
export function compose(kind, name) {
  const [topic, text] = [
    input({ required: true, autofocus: true }),
    h("textarea", { rows: 8, autofocus: true, spellcheck: "false" }),
  ];
  const persistent = input({ type: "checkbox", checked: true });
  /** @type {[label: string, header: string, control: HTMLInputElement | HTMLSelectElement][]} */
  const settings = [
    ["Correlation id", "ibm-mq-md-correlationId", input({ placeholder: "Text, or ID: and 48 digits" })],
    ["Reply to", "ibm-mq-md-replyTo", input({ placeholder: "QUEUE or QUEUE@QMGR" })],
    ["Priority", "ibm-mq-md-priority", select([["asDestination", "The destination's"], ..."0123456789"], "")],
    ["Expiry in milliseconds", "ibm-mq-md-expiry", input({ placeholder: "unlimited" })],
    ["Properties", "ibm-mq-usr", input({ placeholder: 'count;7;integer,note;"a";string' })],
  ];
  const body = [
    !name && field("Topic string", topic),
    field("Text", text),
    h(
      "div",
      { class: "fields" },
      settings.map(([label, , control]) => field(label, control)),
    ),
    labelled("Persistent", persistent),
  ];
  const [title, verb] = kind === "queue" ? [`Put a message on ${name}`, "Put"] : ["Publish a message", "Publish"];
  return ask({ title, verb, body }, async () => {
    const headers = Object.fromEntries(settings.map(([, header, control]) => [header, asHeader(control.value)]));
    await put(kind, name ?? topic.value, text.value, {
      ...headers,
      "ibm-mq-md-persistence": persistent.checked ? "persistent" : "nonPersistent",
    });
    return kind === "queue" ? "The message is put." : "The message is published.";
  });
}
