// JSON into a node table. JSON.parse would round large integers, and tell of neither places nor repeated keys.
import type { NodeId, NodeTable } from "./node-table.js";

const SPACE = /[ \t\n\r]*/y;
const LITERAL = /true|false|null|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]?\d+)?/y;
/** The start of a string's content, or its next part. The bound keeps the matcher's stack small. */
const STRING_PART = /(?:[ !#-[\]-\uffff]+|\\["\\/bfnrt]|\\u[\da-fA-F]{4}){1,1000}/y;

/** Each method that reads a node returns undefined where the text is not JSON. */
class JsonParser {
  constructor(
    private readonly table: NodeTable,
    private offset: number,
  ) {}

  private pass(pattern: RegExp): boolean {
    pattern.lastIndex = this.offset;
    const matches = pattern.test(this.table.text);
    if (matches) this.offset = pattern.lastIndex;
    return matches;
  }

  /** The next character that is not white space. */
  peek(): string {
    if (this.table.text.charAt(this.offset) <= " ") this.pass(SPACE);
    return this.table.text.charAt(this.offset);
  }

  private take(char: string): boolean {
    const isNext = this.peek() === char;
    if (isNext) this.offset++;
    return isNext;
  }

  private string(): NodeId | undefined {
    if (!this.take('"')) return undefined;
    const start = this.offset - 1;
    while (this.table.text[this.offset] !== '"') if (!this.pass(STRING_PART)) return undefined;
    return this.table.add("json", start, ++this.offset);
  }

  private collection(type: "list" | "map", depth: number): NodeId | undefined {
    const start = this.offset++;
    const closer = type === "map" ? "}" : "]";
    const children: NodeId[] = [];
    while (!this.take(closer)) {
      if (children.length > 0 && !this.take(",")) return undefined;
      if (type === "map") {
        const key = this.string();
        if (key === undefined || !this.take(":")) return undefined;
        children.push(key);
      }
      const value = this.value(depth + 1);
      if (value === undefined) return undefined;
      children.push(value);
    }
    return this.table.add(type, start, this.offset, children);
  }

  value(depth: number): NodeId | undefined {
    const first = this.peek();
    const start = this.offset;
    this.table.refuseDepth(depth, start);
    if (first === '"') return this.string();
    if (first === "{" || first === "[") return this.collection(first === "{" ? "map" : "list", depth);
    return this.pass(LITERAL) ? this.table.add("plain", start, this.offset) : undefined;
  }
}

/** The JSON object that follows `offset`, if what follows is one. */
export function parseJsonObject(table: NodeTable, offset: number): NodeId | undefined {
  const parser = new JsonParser(table, offset);
  return parser.peek() === "{" ? parser.value(0) : undefined;
}
