// Works out the routes to other queue managers and buses, and where each is stuck.

import { display, get, unlessForbidden } from "./api.js";
import { age, counted, text } from "./format.js";
import { quote } from "./mqsc.js";
import { link } from "./navigation.js";

/** @import { Refusal, Row, Session, Tone } from "./types.js" */
/** @typedef {{title: string, detail: string, tone?: Tone, href?: string}} Hop */
/** @typedef {{tone: Tone, words: string, start?: string, logged?: string}} Verdict */
/** @typedef {{name: string, columns: Hop[][], verdict: Verdict}} Route */
/** @typedef {Awaited<ReturnType<typeof loadNetwork>>} Network */

const TONES = ["bad", "warn", "good", "idle"];
/** A running channel whose oldest message has waited longer than this is falling behind. */
const LATE_SECONDS = 60;
const MAX_ALIASES = 16;

/** @param {Row[]} rows @param {string} key */
const by = (rows, key) => Map.groupBy(rows, (row) => text(row[key]));

/** @param {Session} session */
export async function loadNetwork(session) {
  /** @param {Parameters<typeof display>} query */
  const rows = (...query) => display(...query).catch(unlessForbidden);
  const [[qmgr = {}], remotes, queues, channels, statuses, buses, destinations] = await Promise.all([
    display("qmgr", "", ["defxmitq"]),
    rows("qremote", "*", ["rname", "rqmname", "xmitq", "put"]),
    rows("qlocal", "*", ["curdepth", "maxdepth", "get", "put", "trigger"], { where: "usage eq XMITQ" }),
    rows("channel", "*", ["xmitq", "conname"]),
    rows("chstatus", "*", ["status", "rqmname", "msgs", "indoubt"], { where: "chltype ne SVRCONN" }),
    rows("bus", "*"),
    rows("busdest", "*"),
  ]);
  for (const queue of queues.filter((each) => each.curdepth)) {
    queue.msgage = (await rows("qstatus", text(queue.queue), ["msgage"]))[0]?.msgage;
  }
  const hasTrouble = statuses.some((each) => each.status !== "RUNNING");
  /** @type {{refusals: Refusal[]}} */
  const { refusals } = session.isPrivileged && hasTrouble ? await get("/refusals") : { refusals: [] };
  const own = channels.filter((channel) => !text(channel.channel).startsWith("SYSTEM."));
  return {
    name: session.qmgr,
    qmgr,
    remotes,
    queues: by(queues, "queue"),
    channels: own,
    statuses: by(statuses, "channel"),
    buses,
    destinations,
    refusals,
  };
}

/**
 * The transmission queue that MQ's name resolution gives, or nothing if the message stays on this queue manager.
 * @param {Network} network @param {Map<string, Row[]>} remotes @param {Row} start
 */
function resolve({ name, queues, qmgr }, remotes, start) {
  let remote = start;
  for (let step = 0; step < MAX_ALIASES && !remote.xmitq; step++) {
    const partner = text(remote.rqmname);
    if (!partner || partner === name) return undefined;
    const alias = remotes.get(partner)?.find((each) => !each.rname && each !== remote);
    if (!alias) return queues.has(partner) ? partner : text(qmgr.defxmitq) || partner;
    remote = alias;
  }
  return text(remote.xmitq) || undefined;
}

/** Everything that leads to a transmission queue, by that queue. @param {Network} network */
function sources(network) {
  const [remotes, buses] = [by(network.remotes, "queue"), by(network.buses, "bus")];
  /** @param {string} name */
  function linkOf(name) {
    let bus = buses.get(name)?.[0];
    for (let step = 0; step < MAX_ALIASES && bus?.nexthop; step++) bus = buses.get(text(bus.nexthop))?.[0];
    return text(bus?.xmitq) || undefined;
  }
  /** @param {Row} row @param {string | undefined} xmitq @param {Hop} hop */
  const source = (row, xmitq, hop) =>
    xmitq
      ? [
          {
            xmitq,
            hop: row.put === "DISABLED" ? { ...hop, detail: "put disabled", tone: /** @type {Tone} */ ("warn") } : hop,
          },
        ]
      : [];
  return Map.groupBy(
    [
      ...network.buses.flatMap((bus) =>
        source(bus, linkOf(text(bus.bus)), {
          title: `Bus ${bus.bus}`,
          detail: bus.nexthop ? `by way of ${bus.nexthop}` : "direct link",
          href: link("objects", "BUS"),
        }),
      ),
      ...network.destinations.flatMap((it) =>
        source(it, linkOf(/^bus:\/\/([^/]+)/.exec(text(it.target || it.busdest))?.[1] ?? ""), {
          title: text(it.busdest),
          detail: it.target ? `→ ${it.target}` : "foreign destination",
          href: link("objects", "BUSDEST"),
        }),
      ),
      ...network.remotes.flatMap((it) =>
        source(it, resolve(network, remotes, it), {
          title: text(it.queue),
          detail: it.rname ? `→ ${it.rname}@${it.rqmname}` : `alias of ${it.rqmname}`,
          href: link("queues", text(it.queue)),
        }),
      ),
    ],
    (each) => each.xmitq,
  );
}

/** @param {Network} network @param {Row} channel */
function stateOf({ statuses, refusals }, channel) {
  const name = text(channel.channel);
  const instances = statuses.get(name) ?? [];
  const status = instances.find((each) => each.status === "RUNNING") ?? instances[0] ?? {};
  const state = text(status.status) || "INACTIVE";
  /** @type {Tone} */
  const tone =
    status.indoubt === "YES" && state !== "RUNNING"
      ? "bad"
      : (/** @type {Record<string, Tone>} */ ({ RUNNING: "good", INACTIVE: "idle", RETRYING: "bad", STOPPED: "bad" })[
          state
        ] ?? "warn");
  const detail = `${text(channel.chltype)} · ${state.toLowerCase()}${state === "RUNNING" ? ` · ${counted(Number(status.msgs), "message")}` : ""}`;
  const note = tone === "bad" ? refusals.find((each) => each.cause.split(/[\s:,()']/).includes(name)) : undefined;
  return {
    name,
    state,
    tone,
    isInDoubt: status.indoubt === "YES",
    logged: note && [note.cause, note.fix].filter(Boolean).join("; "),
    hop: { title: name, detail, tone, href: link("objects", "CHANNEL", { search: name }) },
    partner: {
      title: text(status.rqmname) || "Partner",
      detail: text(status.conname || channel.conname) || "not connected",
    },
  };
}

/** @param {string} name @param {Row | undefined} queue @param {ReturnType<typeof stateOf>[]} senders @returns {Verdict} */
function judge(name, queue, senders) {
  if (!queue)
    return {
      tone: "bad",
      words: `Puts fail, because there is no transmission queue ${name}. DEFINE QLOCAL(${quote(name)}) USAGE(XMITQ) makes one.`,
    };
  const depth = Number(queue.curdepth);
  const [waiting, tone] = depth
    ? /** @type {const} */ ([`${counted(depth, "message")} waiting.`, "bad"])
    : /** @type {const} */ (["Nothing is waiting.", "warn"]);
  const sender = senders.find((each) => each.state === "RUNNING") ?? senders[0];
  if (!sender) return { tone, words: `${waiting} No channel serves ${name}.` };
  if (sender.state === "RUNNING") {
    if (queue.put === "DISABLED") return { tone: "bad", words: `Puts fail, because ${name} has PUT(DISABLED).` };
    if (Number(queue.msgage) > LATE_SECONDS)
      return { tone: "warn", words: `${waiting} The channel runs, but is ${age(queue.msgage)} behind.` };
    return { tone: "good", words: "Messages flow." };
  }
  const words = `${waiting} ${sender.name} is ${sender.state.toLowerCase()}${sender.isInDoubt ? ", and in doubt" : ""}.`;
  if (sender.state !== "INACTIVE" || depth) return { tone, words, start: sender.name, logged: sender.logged };
  return queue.trigger === "YES"
    ? { tone: "idle", words: `${words} A put triggers it.` }
    : { tone: "idle", words, start: sender.name };
}

/** @param {Route[]} routes */
const worstFirst = (routes) =>
  routes.sort(
    (one, other) =>
      TONES.indexOf(one.verdict.tone) - TONES.indexOf(other.verdict.tone) || one.name.localeCompare(other.name),
  );

/** One for each transmission queue. @param {Network} network */
export function outgoing(network) {
  const leading = sources(network);
  const senders = by(
    network.channels.filter((channel) => channel.xmitq),
    "xmitq",
  );
  const used = [...network.queues]
    .filter(([name, [queue]]) => !name.startsWith("SYSTEM.") || queue?.curdepth)
    .map(([name]) => name);
  return worstFirst(
    [...new Set([...used, ...leading.keys(), ...senders.keys()])].map((name) => {
      const [queue, states] = [
        network.queues.get(name)?.[0],
        (senders.get(name) ?? []).map((channel) => stateOf(network, channel)),
      ];
      const verdict = judge(name, queue, states);
      const held = queue?.curdepth
        ? `${counted(Number(queue.curdepth), "message")} · oldest ${age(queue.msgage)}`
        : "empty";
      /** @type {Hop} */
      const middle = queue
        ? {
            title: name,
            detail: held,
            href: link("queues", name),
            tone: queue.curdepth && verdict.tone !== "good" ? "warn" : undefined,
          }
        : { title: name, detail: "not defined", tone: "bad" };
      /** @type {Hop[]} */
      const carriers = states.length
        ? states.map((each) => each.hop)
        : [{ title: "No channel", detail: "none has this XMITQ", tone: "bad" }];
      const from = leading.get(name)?.map((each) => each.hop) ?? [
        { title: "Applications", detail: "that name the queue manager" },
      ];
      return { name, verdict, columns: [from, [middle], carriers, states.map((each) => each.partner)] };
    }),
  );
}

/** One for each channel that receives. @param {Network} network */
export function incoming(network) {
  return worstFirst(
    network.channels
      .filter((channel) => ["RCVR", "RQSTR"].includes(text(channel.chltype)))
      .map((channel) => {
        const { name, state, tone, logged, hop, partner } = stateOf(network, channel);
        const canStart = state === "STOPPED" || (channel.chltype === "RQSTR" && state !== "RUNNING");
        const verdict = {
          tone,
          logged,
          words: tone === "good" ? "Messages flow." : `${name} is ${state.toLowerCase()}.`,
          start: canStart ? name : undefined,
        };
        return {
          name,
          verdict,
          columns: [[partner], [hop], [{ title: network.name, detail: "this queue manager", href: link("queues") }]],
        };
      }),
  );
}
