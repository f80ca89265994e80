// The REST API's documents, as docs/rest.md describes them, and what the pages share.

/** A displayed object, by MQSC keywords in lower case. */
export type Row = Record<string, string | number | string[] | undefined>;
export type Tone = "good" | "warn" | "bad" | "idle";
export type Child = Node | string | number | false | null | undefined | Child[];

export interface Session {
  qmgr: string;
  user: string;
  isPrivileged: boolean;
  hasPassword: boolean;
}

export interface Page {
  root: HTMLElement;
  /** Fires when the user leaves the page. */
  signal: AbortSignal;
  /** What follows the section in the address. */
  subject: string;
  query: URLSearchParams;
  session: Session;
}

export interface Attribute {
  keyword: string;
  kind: "integer" | "choice" | "keyword" | "text" | "bytes" | "name" | "names" | "texts" | "choices";
  words: string[];
  takes: string;
  support: "enforced" | "stored" | "rejected" | "closed" | "unmeasured";
  isSettable: boolean;
  isShown: boolean;
  isSecret: boolean;
  help: string;
}

export interface ObjectType {
  type: string;
  family: string;
  nameKeyword: string;
  typeKeyword: string | null;
  defaultObject: string | null;
  attributes: Attribute[];
}

export interface QueueList {
  total: number;
  messages: number;
  queues: Row[];
}
export interface Reason {
  code: number;
  text: string;
}
export interface Address {
  queue: string;
  qmgr: string;
}
export interface Pair {
  name: string;
  value: string;
}
export interface DeadLetter {
  reason: Reason;
  destination: Address;
  application: string;
  time: string;
}

export interface Summary {
  key: string;
  messageId: string;
  correlationId: string;
  putTime: string;
  user: string;
  application: string;
  priority: number;
  isPersistent: boolean;
  backoutCount: number;
  format: string;
  length: number;
  preview: string;
  deadLetter: DeadLetter | null;
  destination: Address | null;
}

export interface MessageList {
  messages: Summary[];
  searched: number;
  next: string | null;
}
export interface Form {
  format: string;
  ccsid: number;
  encoding: number;
  length: number;
}

export interface Header extends Form {
  deadLetter?: DeadLetter | null;
  transmission?: { destination: Address; descriptor: Pair[] } | null;
  folders?: string[];
}

export interface Message {
  descriptor: Pair[];
  headersAreDecoded: boolean;
  headers: Header[];
  properties: { folder: string; name: string; type: string; value: string }[];
  body: Form;
}

export interface Outcome {
  done: number;
  gone: number;
  stayed: { key: string; reason: Reason }[];
}

export interface Refusal {
  lastMs: number;
  count: number;
  isSecurity: boolean;
  call: string | null;
  reason: Reason | null;
  application: string | null;
  cause: string;
  fix: string | null;
}

export interface Replica {
  name: string;
  address: string;
  role: "Active" | "Replica" | "Joining" | "Unknown";
  isInSync: boolean;
  backlogBytes: number | null;
}

export interface Table {
  [key: string]: Setting | undefined;
}
export type Setting = string | number | boolean | Setting[] | Table;
export interface Vocabulary {
  headers: string[];
  fieldTypes: string[];
  signs: string[];
}

export interface Preview {
  toml: string;
  problem?: string;
  config?: Table;
  schemas?: { request: string | null; reply: string | null };
  request?: { problem?: string; mediaType: string; length: number; text: string; headers: Pair[] } | null;
  reply?: { problem?: string; length: number; hex: string; headers: Pair[] } | null;
}
