// The frame around the pages: logging in, the menu, the theme and the keys.

import { Refused, call, openSession } from "./api.js";
import { showCommand } from "./command.js";
import { fill, h, svg } from "./dom.js";
import { showFind } from "./find.js";
import { link } from "./navigation.js";
import { showNetwork } from "./network.js";
import { showObjects } from "./objects.js";
import { showQueue } from "./queue.js";
import { showQueues } from "./queues.js";
import { showRefusals } from "./refusals.js";
import { showReplicas } from "./replicas.js";
import { showReplier } from "./replier.js";
import { showTopics } from "./topics.js";
import { button, field, input, problem, select } from "./widgets.js";

/** @import { Page, Session } from "./types.js" */

/** After `g`, a section's key goes to it. @type {{name: string, title: string, key: string, icon: string, show: (page: Page) => unknown}[]} */
const SECTIONS = [
  {
    name: "queues",
    title: "Queues",
    key: "q",
    icon: "M3 5h14M3 10h14M3 15h9",
    show: (page) => (page.subject ? showQueue : showQueues)(page),
  },
  {
    name: "find",
    title: "Find a message",
    key: "f",
    icon: "M13 13l4 4M3 8.5a5.5 5.5 0 1 0 11 0a5.5 5.5 0 1 0-11 0",
    show: showFind,
  },
  {
    name: "network",
    title: "Network",
    key: "n",
    icon: "M2 8h4v4H2zM14 3h4v4h-4zM14 13h4v4h-4zM6 10h4m4-5h-4v10h4",
    show: showNetwork,
  },
  { name: "topics", title: "Topics", key: "t", icon: "M8 3L6 17M14 3l-2 14M4 7h13M3 13h13", show: showTopics },
  {
    name: "objects",
    title: "Objects",
    key: "o",
    icon: "M10 2l7 4v8l-7 4-7-4V6zM3 6l7 4 7-4M10 10v8",
    show: showObjects,
  },
  { name: "refusals", title: "Refusals", key: "r", icon: "M10 3l8 14H2zM10 8v4m0 2.5v0", show: showRefusals },
  { name: "replicas", title: "Replicas", key: "h", icon: "M7 7h10v10H7zM13 7V3H3v10h4", show: showReplicas },
  { name: "replier", title: "Replier", key: "p", icon: "M3 6h14l-3-3M17 14H3l3 3", show: showReplier },
  { name: "mqsc", title: "MQSC", key: "m", icon: "M3 5l5 5-5 5M10 15h7", show: showCommand },
];

/** Ends with the session. */
let frame = new AbortController();

const logo = () => h("img", { src: "icon.svg", alt: "", width: 32, height: 32 });

function applyTheme() {
  document.documentElement.dataset.theme = localStorage.getItem("theme") ?? "";
}

function themeChooser() {
  const chooser = select(
    [
      ["", "System theme"],
      ["light", "Light"],
      ["dark", "Dark"],
    ],
    localStorage.getItem("theme") ?? "",
    {
      "aria-label": "Theme",
      onchange: () => (localStorage.setItem("theme", chooser.value), applyTheme()),
    },
  );
  return chooser;
}

/** @param {AbortSignal} signal */
function listenForKeys(signal) {
  let previous = "";
  addEventListener(
    "keydown",
    (event) => {
      const isTyping =
        event.target instanceof Element && event.target.closest("input:not([type=checkbox]), textarea, select, dialog");
      if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
      const section = previous === "g" && SECTIONS.find(({ key }) => key === event.key);
      previous = event.key;
      if (section) location.assign(link(section.name));
      if (event.key !== "/") return;
      event.preventDefault();
      /** @type {HTMLInputElement | null} */ (
        document.querySelector("main input[type=search], main form input")
      )?.focus();
    },
    { signal },
  );
}

/** @param {Session} session */
function showFrame(session) {
  const [main, { signal }] = [h("main", { tabindex: -1 }), frame];
  const links = SECTIONS.map(({ name, title, key, icon }) =>
    h(
      "a",
      { href: link(name), title: `g then ${key}` },
      svg("svg", { viewBox: "0 0 20 20", "aria-hidden": "true" }, svg("path", { d: icon })),
      title,
    ),
  );
  const logOut =
    session.hasPassword && button("Log out", async () => (await call("DELETE", "/login"), location.reload()));
  fill(
    document.body,
    button("Skip to the page", () => main.focus(), { class: "skip" }),
    h(
      "aside",
      {},
      h("div", { class: "brand" }, logo(), h("div", {}, h("strong", {}, session.qmgr), h("small", {}, "Quaymaster"))),
      h("nav", { "aria-label": "Sections" }, links),
      h("div", { class: "stack" }, h("small", {}, `User ${session.user}`), themeChooser(), logOut),
    ),
    main,
  );
  let visit = new AbortController();
  async function showPage() {
    visit.abort();
    visit = new AbortController();
    for (const open of document.querySelectorAll("dialog")) open.close();
    const [path = "", ...query] = location.hash.split("?");
    const [, name, ...rest] = path.split("/");
    const at = Math.max(
      0,
      SECTIONS.findIndex((section) => section.name === name),
    );
    links.forEach((each, index) => (each.ariaCurrent = index === at ? "page" : null));
    // A page of its own, so that one which is still loading cannot write over the next.
    const root = h("div", { class: "stack" });
    fill(main, root);
    try {
      const subject = decodeURIComponent(rest.join("/"));
      document.title = `${subject || SECTIONS[at]?.title} · ${session.qmgr}`;
      await SECTIONS[at]?.show({
        root,
        subject,
        session,
        query: new URLSearchParams(query.join("?")),
        signal: AbortSignal.any([signal, visit.signal]),
      });
      if (!root.contains(document.activeElement)) root.querySelector("h1")?.focus();
    } catch (error) {
      root.append(problem(error));
    }
  }
  addEventListener("hashchange", showPage, { signal });
  addEventListener("sessionended", () => showLogin("Your session has ended."), { signal });
  listenForKeys(signal);
  void showPage();
}

/** @param {string} [why] */
function showLogin(why) {
  frame.abort();
  const [username, password] = [
    input({ required: true, autocomplete: "username" }),
    input({ type: "password", autocomplete: "current-password" }),
  ];
  const failure = h("div", {}, why && problem(why));
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    const json = { username: username.value, password: password.value };
    call("POST", "/login", { json }).then(start, (error) =>
      fill(failure, problem(error.status === 401 ? "The user or the password is wrong." : error)),
    );
  }
  fill(
    document.body,
    h(
      "main",
      { class: "login" },
      h(
        "form",
        { class: "card", onsubmit },
        h("div", { class: "brand" }, logo(), h("h1", {}, "Quaymaster")),
        field("User", username),
        field("Password", password),
        failure,
        h("button", { class: "primary" }, "Log in"),
      ),
    ),
  );
  username.focus();
}

async function start() {
  frame = new AbortController();
  await openSession().then(showFrame, (error) =>
    showLogin(error instanceof Refused && error.status === 401 ? undefined : error.message),
  );
}

applyTheme();
void start();
