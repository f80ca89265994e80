// Writes the MQSC that creates, changes, shows and deletes each type of object.

import { display } from "./api.js";
import { text } from "./format.js";

/** @import { Attribute, ObjectType, Row } from "./types.js" */
/** @typedef {Map<Attribute, string>} Values */

const RULE = "channel authentication record";
const AUTHORITY = "authority record";
/** What tells apart the records that share a name. */
const RECORD_KEYS = ["SSLPEER", "SSLCERTI", "ADDRESS", "CLNTUSER", "QMNAME", "ENTITY", "ENTTYPE", "OBJTYPE"];

/** The text stays one value, whatever it holds. @param {string} value */
export const quote = (value) => `'${value.replaceAll("'", "''").replace(/\p{Cc}/gu, " ") || " "}'`;

/** @param {string} value */
const word = (value) => (/^-?\w+$/.test(value) ? value.toUpperCase() : quote(value));

/** @param {string} value */
const members = (value) =>
  value
    .split(",")
    .map((member) => member.trim())
    .filter(Boolean);

/** @param {Attribute} attribute @param {string} value */
function parameter({ keyword, kind }, value) {
  if (kind === "keyword") return word(value);
  const values = ["names", "texts", "choices"].includes(kind)
    ? members(value)
    : [kind === "text" ? value : value.trim()];
  const spell = ["text", "name", "names", "texts"].includes(kind) ? quote : word;
  return `${keyword}(${values.map(spell).join(",") || quote("")})`;
}

/** @param {Iterable<[Attribute, string]>} values */
const parameters = (values) => [...values].map(([attribute, value]) => parameter(attribute, value));

/** @param {ObjectType} type */
export const isRecord = (type) => type.family === RULE || type.family === AUTHORITY;

/** @param {ObjectType} type @param {Attribute} attribute */
export const isKey = (type, attribute) => isRecord(type) && RECORD_KEYS.includes(attribute.keyword);

/** @param {ObjectType} type @param {Row} row */
export const nameOf = (type, row) => text(row[type.nameKeyword.toLowerCase()]);

/** Whether commands name its family and then its type, as in CHANNEL(name) CHLTYPE(SDR). @param {ObjectType} type */
const hasSubtype = (type) => Boolean(type.typeKeyword) && type.family !== "queue" && type.type !== type.nameKeyword;

/** The word that commands know it by. @param {ObjectType} type */
export const noun = (type) => (hasSubtype(type) ? type.nameKeyword : type.type);

/** @param {ObjectType} type @param {string} name */
function subject(type, name) {
  if (type.type === "QMGR") return "QMGR";
  return `${noun(type)}(${quote(name)})${hasSubtype(type) ? ` ${type.typeKeyword}(${type.type})` : ""}`;
}

/** @param {ObjectType} type */
export const settable = (type) =>
  type.attributes.filter((it) => it.keyword !== type.nameKeyword && (it.isSettable || type.family === AUTHORITY));

/** As a form shows it. @param {Attribute} attribute @param {Row} row */
export function valueOf(attribute, row) {
  const value = text(row[attribute.keyword.toLowerCase()]);
  if (attribute.kind !== "keyword") return value;
  return attribute.words.find((each) => each.startsWith("NO") === (value === "NO")) ?? "";
}

/** @param {ObjectType} type @param {Row} row @param {Values} changes @returns {Values} */
const merged = (type, row, changes) => new Map(settable(type).map((it) => [it, changes.get(it) ?? valueOf(it, row)]));

/** @param {Values} values @param {string} keyword */
const valueCalled = (values, keyword) => [...values].find(([attribute]) => attribute.keyword === keyword)?.[1] ?? "";

/** @param {string} name @param {Values} values */
function authorityRecord(name, values) {
  const entity = `${word(valueCalled(values, "ENTTYPE"))}(${quote(valueCalled(values, "ENTITY"))})`;
  return `AUTHREC PROFILE(${quote(name)}) OBJTYPE(${word(valueCalled(values, "OBJTYPE"))}) ${entity}`;
}

/** @param {string} keyword @param {string[]} all @param {string[]} but */
function authorities(keyword, all, but) {
  const list = all.filter((each) => !but.includes(each));
  return list.length ? [`${keyword}(${list.join(",")})`] : [];
}

/**
 * DEFINE or SET for a new object, and ALTER or SET for one that `row` shows.
 * @param {ObjectType} type @param {string} name @param {Values} changes @param {Row} [row]
 */
export function save(type, name, changes, row) {
  const values = merged(type, row ?? {}, changes);
  if (type.family === AUTHORITY) {
    const [before, after] = [
      members(text(row?.authlist)).map(word),
      members(valueCalled(values, "AUTHLIST")).map(word),
    ];
    return [
      "SET",
      authorityRecord(name, values),
      ...authorities("AUTHADD", after, before),
      ...authorities("AUTHRMV", before, after),
    ].join(" ");
  }
  if (type.family === RULE) {
    const given = [...values].filter(([, value]) => value);
    return ["SET", subject(type, name), ...parameters(given), `ACTION(${row ? "REPLACE" : "ADD"})`].join(" ");
  }
  return [row ? "ALTER" : "DEFINE", subject(type, name), ...parameters(changes)].join(" ");
}

/** @param {ObjectType} type @param {Row} row */
export function remove(type, row) {
  const [name, values] = [nameOf(type, row), merged(type, row, new Map())];
  if (type.family === AUTHORITY) return `DELETE ${authorityRecord(name, values)}`;
  if (type.family === RULE) {
    const keys = [...values].filter(([it, value]) => value && (isKey(type, it) || it.keyword.endsWith("LIST")));
    return ["SET", subject(type, name), ...parameters(keys), "ACTION(REMOVE)"].join(" ");
  }
  if (type.type === "SUB") return `DELETE SUB SUBID(${word(text(row.subid))})`;
  return `DELETE ${noun(type)}(${quote(name)})${type.type === "CLNTCONN" ? " CHLTABLE(CLNTTBL)" : ""}`;
}

/** @param {ObjectType[]} types Those of one family. @param {Row} row */
export const typeOf = (types, row) =>
  types.find((type) => type.type === row[type.typeKeyword?.toLowerCase() ?? ""]) ??
  /** @type {ObjectType} */ (types[0]);

/** One object's attributes. ALL leaves out Quaymaster's own, so each is named. @param {ObjectType} type @param {string} name */
export async function load(type, name) {
  const keywords = settable(type)
    .filter((attribute) => attribute.isShown)
    .map((attribute) => attribute.keyword);
  const rows = await display(noun(type), type.type === "QMGR" ? "" : name, keywords);
  const row = rows.find((each) => !hasSubtype(type) || each[type.typeKeyword?.toLowerCase() ?? ""] === type.type);
  if (!row) throw new Error(`There is no ${type.family} '${name}'.`);
  return row;
}
