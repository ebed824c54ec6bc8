// The syntax tree of a file, as rows of numbers. As objects it would take a hundred times the size of the text.
import { DiagnosticError } from "../../core/diagnostic.js";
import { LIMITS } from "../../core/limits.js";
import type { Location } from "../../core/location.js";

/** The location of the text between two offsets. */
export type PlaceAt = (start: number, end: number) => Location;

/** A `literal` is a scalar in single quotes or a block. A `json` one is a string of a JSON file. */
const NODE_TYPES = ["plain", "literal", "double-quoted", "json", "alias", "list", "map"] as const;

export type NodeType = (typeof NODE_TYPES)[number];

/** The number of a node's row. */
export type NodeId = number;

/** What few nodes have. */
export interface NodeExtras {
  readonly anchor?: string;
  readonly tag?: string;
  /** A scalar's text, where that is more than a piece of the file. */
  readonly text?: string;
}

/** A row is the type, the start, the end, the place in `extras` counted from 1, and the number of children. */
const [TYPE, START, END, EXTRAS, SIZE, CHILDREN] = [0, 1, 2, 3, 4, 5];

export class NodeTable {
  private cells = new Int32Array(256);
  private used = 0;
  private readonly extras: NodeExtras[] = [];

  constructor(
    readonly text: string,
    readonly placeAt: PlaceAt,
  ) {}

  /** The children of a map are its keys and values in turn. */
  add(type: NodeType, start: number, end: number, children: readonly NodeId[] = [], extras?: NodeExtras): NodeId {
    const node = this.used;
    this.used += CHILDREN + children.length;
    if (this.used > this.cells.length) {
      const grown = new Int32Array(Math.ceil(this.used * 1.5));
      grown.set(this.cells);
      this.cells = grown;
    }
    this.cells[node + TYPE] = NODE_TYPES.indexOf(type);
    this.cells[node + START] = start;
    this.cells[node + END] = end;
    this.cells[node + EXTRAS] = extras ? this.extras.push(extras) : 0;
    this.cells[node + SIZE] = children.length;
    if (children.length > 0) this.cells.set(children, node + CHILDREN);
    return node;
  }

  private cell(index: number): number {
    return this.cells[index] ?? 0;
  }

  typeOf(node: NodeId): NodeType {
    return NODE_TYPES[this.cell(node + TYPE)] ?? "plain";
  }

  startOf(node: NodeId): number {
    return this.cell(node + START);
  }

  endOf(node: NodeId): number {
    return this.cell(node + END);
  }

  sizeOf(node: NodeId): number {
    return this.cell(node + SIZE);
  }

  childOf(node: NodeId, index: number): NodeId {
    return this.cell(node + CHILDREN + index);
  }

  extrasOf(node: NodeId): NodeExtras | undefined {
    const place = this.cell(node + EXTRAS);
    return place === 0 ? undefined : this.extras[place - 1];
  }

  /** The node as it is written. */
  sourceOf(node: NodeId): string {
    return this.text.slice(this.startOf(node), this.endOf(node));
  }

  placeOf(node: NodeId): Location {
    return this.placeAt(this.startOf(node), this.endOf(node));
  }

  refuseDepth(depth: number, offset: number): void {
    if (depth <= LIMITS.documentDepth) return;
    const message = `This is nested more than ${LIMITS.documentDepth} deep.`;
    throw new DiagnosticError("limit-exceeded", { message, at: this.placeAt(offset, offset + 1) });
  }
}
