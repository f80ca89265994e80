// The public REST API, which is all that the console uses.

/** @import { ObjectType, Row, Session } from "./types.js" */

/** @typedef {{completionCode: number, reasonCode: number, text?: string[], message?: string[], parameters?: Row}} Entry */
/** @typedef {{query?: Record<string, string | number | undefined>, json?: unknown, text?: string}} Content */
/** @typedef {Content & {headers?: Record<string, string>, signal?: AbortSignal}} Options */

// Relative, so that a proxy may put the listener under a path.
const BASE = "../rest/v3";
/** The reasons for which a display finds no object, status, record, subscription or topic. */
const NOTHING_FOUND = [2085, 2428, 3065, 3174, 3200, 3250, 3252, 3308, 3338, 4032, 4091];

export class Refused extends Error {
  /** @param {string} message @param {number} reason @param {number} [status] */
  constructor(message, reason, status = 200) {
    super(message);
    this.reason = reason;
    this.status = status;
  }
}

/** @param {string} path @param {Content["query"]} [query] */
export function url(path, query = {}) {
  const given = Object.entries(query).flatMap(([name, value]) =>
    value === undefined || value === "" ? [] : [[name, String(value)]],
  );
  return BASE + path + (given.length ? `?${new URLSearchParams(given)}` : "");
}

/** @param {string} method @param {string} path @param {Options} [options] */
export async function call(method, path, { query, json, text, headers, signal } = {}) {
  const response = await fetch(url(path, query), {
    method,
    signal,
    body: json === undefined ? text : JSON.stringify(json),
    headers: {
      "ibm-mq-rest-csrf-token": "console",
      "X-Requested-With": "console",
      "Content-Type": json === undefined ? "text/plain;charset=utf-8" : "application/json",
      ...headers,
    },
  }).catch((error) => {
    throw signal?.aborted ? error : new Error("The queue manager does not answer. Check that it is running.");
  });
  if (response.ok) return response;
  if (response.status === 401 && qmgr) dispatchEvent(new Event("sessionended"));
  const error = (await response.json().catch(() => ({}))).error?.[0];
  const message = error ? `${error.explanation} ${error.action}` : `The answer was HTTP ${response.status}.`;
  throw new Refused(message, error?.reasonCode ?? 0, response.status);
}

/** @template T @param {string} path @param {Options} [options] @returns {Promise<T>} */
export async function get(path, options) {
  return (await call("GET", `/quaymaster${path}`, options)).json();
}

/** @template T @param {string} path @param {unknown} json @returns {Promise<T>} */
export async function post(path, json) {
  return (await call("POST", `/quaymaster${path}`, { json })).json();
}

let qmgr = "";

export async function openSession() {
  qmgr = "";
  forbidden.clear();
  /** @type {Session} */
  const session = await get("/session");
  qmgr = encodeURIComponent(session.qmgr);
  return session;
}

/** @param {string} queue */
export const queuePath = (queue) => `/queues/${encodeURIComponent(queue)}`;

/** @param {"queue" | "topic"} kind @param {string} name @param {string} text @param {Record<string, string>} headers */
export function put(kind, name, text, headers) {
  return call("POST", `/messaging/qmgr/${qmgr}/${kind}/${encodeURIComponent(name)}/message`, { text, headers });
}

/** @param {object} json @returns {Promise<Entry[]>} */
async function command(json) {
  const response = await call("POST", `/admin/action/qmgr/${qmgr}/mqsc`, { json });
  /** @type {Entry[]} */
  const entries = (await response.json()).commandResponse;
  const failed = entries.find((entry) => entry.completionCode);
  if (failed) throw new Refused((failed.text ?? failed.message ?? []).join(" "), failed.reasonCode);
  return entries;
}

/** @param {string} mqsc */
export async function run(mqsc) {
  return (await command({ type: "runCommand", parameters: { command: mqsc } })).flatMap((entry) => entry.text ?? []);
}

/** The displays that were refused on this page. To ask again at each refresh would fill the log. */
const forbidden = new Map();
addEventListener("hashchange", () => forbidden.clear());

/** @param {string} qualifier @param {string} name @param {string[]} [attributes] @param {Row} [parameters] */
export async function display(qualifier, name, attributes = ["all"], parameters = {}) {
  const asked = `${qualifier} ${name}`;
  if (forbidden.has(asked)) throw forbidden.get(asked);
  try {
    const json = {
      type: "runCommandJSON",
      command: "display",
      qualifier,
      name,
      parameters,
      responseParameters: attributes,
    };
    return (await command(json)).flatMap((entry) => (entry.parameters ? [entry.parameters] : []));
  } catch (error) {
    if (error instanceof Refused && NOTHING_FOUND.includes(error.reason)) return [];
    if (isForbidden(error)) forbidden.set(asked, error);
    throw error;
  }
}

/** @param {unknown} error */
export const isForbidden = (error) => error instanceof Refused && (error.status === 403 || error.reason === 2035);

/** For a part of a page that the user may lack the authority to see. @param {unknown} error @returns {never[]} */
export function unlessForbidden(error) {
  if (isForbidden(error)) return [];
  throw error;
}

/** @type {ObjectType[] | undefined} */
let types;

export async function objectTypes() {
  types ??= /** @type {{types: ObjectType[]}} */ (await get("/objecttypes")).types;
  return types;
}
