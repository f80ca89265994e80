// Numbers, times, addresses and bodies, as text.

/** @import { Address, Row } from "./types.js" */

/** @param {Row[string]} value */
export const text = (value) => (Array.isArray(value) ? value.join(", ") : String(value ?? ""));

/** @param {Row[string]} value */
export const number = (value) => (typeof value === "number" ? value.toLocaleString("en") : "");

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number | undefined} perSecond */
export const rate = (perSecond) =>
  perSecond === undefined ? "" : perSecond.toLocaleString("en", { maximumFractionDigits: perSecond < 10 ? 1 : 0 });

/** @param {number} bytes */
export function size(bytes) {
  if (bytes < 1024) return `${bytes} B`;
  return bytes < 1024 ** 2 ? `${(bytes / 1024).toFixed(1)} KiB` : `${(bytes / 1024 ** 2).toFixed(1)} MiB`;
}

/** @param {Row[string]} seconds */
export function age(seconds) {
  if (typeof seconds !== "number") return "";
  if (seconds < 120) return `${Math.max(0, Math.floor(seconds))} s`;
  if (seconds < 7200) return `${Math.floor(seconds / 60)} min`;
  return seconds < 172800 ? `${Math.floor(seconds / 3600)} h` : `${Math.floor(seconds / 86400)} days`;
}

/** @param {string} iso */
export const time = (iso) => iso.slice(0, 19).replace("T", " ");

/** @param {Address} to */
export const address = (to) => (to.qmgr ? `${to.queue}@${to.qmgr}` : to.queue);

/** Marks control characters, which a browser would hide. @param {string} raw */
export const visible = (raw) => raw.replace(/(?![\t\n\r])\p{Cc}/gu, "·");

/** @param {Uint8Array} bytes */
export function hexDump(bytes) {
  const lines = [];
  for (let offset = 0; offset < bytes.length; offset += 16) {
    const row = [...bytes.subarray(offset, offset + 16)];
    const digits = row.map((byte) => byte.toString(16).toUpperCase().padStart(2, "0")).join(" ");
    const glyphs = row.map((byte) => (byte >= 32 && byte < 127 ? String.fromCharCode(byte) : ".")).join("");
    lines.push(`${offset.toString(16).toUpperCase().padStart(8, "0")}  ${digits.padEnd(47)}  ${glyphs}`);
  }
  return lines.join("\n");
}

/** Deeper levels share one indentation, so that the text grows no faster than its source. @param {number} depth */
const newLine = (depth) => `\n${"  ".repeat(Math.max(0, Math.min(depth, 32)))}`;

/** Works on the text, because parsing would round long numbers and drop repeated members. @param {string} json */
export function indentJson(json) {
  let depth = 0;
  return json.replace(/"(?:[^"\\]|\\.)*"?|\{\}|\[\]|[{}[\],:]|\s+/gs, (token) => {
    if (token === "{" || token === "[") return token + newLine(++depth);
    if (token === "}" || token === "]") return newLine(--depth) + token;
    if (token === ",") return token + newLine(depth);
    return token === ":" ? ": " : token.trim();
  });
}

/** @param {string} xml */
export function indentXml(xml) {
  const tokens = xml.match(/<!\[CDATA\[.*?(?:\]\]>|$)|<!--.*?(?:-->|$)|<[^<>]*>?|[^<]+/gs) ?? [];
  let [depth, isInLeaf] = [0, false];
  const laidOut = tokens.map((token) => {
    if (!token.startsWith("<") || token.startsWith("<![")) return isInLeaf ? token : token.trim();
    const wasInLeaf = isInLeaf;
    isInLeaf = /^<[^/?!]/.test(token) && !token.endsWith("/>");
    if (!token.startsWith("</")) return newLine(isInLeaf ? depth++ : depth) + token;
    depth--;
    return (wasInLeaf ? "" : newLine(depth)) + token;
  });
  return laidOut
    .filter((token, at) => token.trim() || !laidOut[at + 1]?.startsWith("\n"))
    .join("")
    .trimStart();
}
