// Finds where a path in a document's value is written.
import { showJson } from "../../core/json.js";
import type { Location } from "../../core/location.js";
import type { DocumentPath } from "../../core/path.js";
import { scalarText } from "./document-reader.js";
import { kubectlScalar } from "./kubectl-scalars.js";
import type { NodeId, NodeTable } from "./node-table.js";

/** A map with more keys than this gets an index, so that an error at each key does not search them all. */
const FEW_KEYS = 16;

/** The deepest written member or item along a path. `isExact` says that it is the path's own target. */
interface Nearest {
  readonly key?: NodeId;
  readonly node: NodeId;
  readonly isExact: boolean;
}

export class Locator {
  private readonly indexes = new Map<NodeId, ReadonlyMap<string, number>>();

  constructor(private readonly table: NodeTable) {}

  private keyText(key: NodeId): string {
    const text = scalarText(this.table, key);
    const value = this.table.typeOf(key) === "plain" ? kubectlScalar(text) : text;
    return typeof value === "string" ? value : showJson(value);
  }

  /** The place of the key among the map's children. Of a repeated key, the last one counts. */
  private indexOf(map: NodeId, key: string): number | undefined {
    const known = this.indexes.get(map);
    if (known) return known.get(key);
    const index = new Map<string, number>();
    for (let at = 0; at < this.table.sizeOf(map); at += 2) index.set(this.keyText(this.table.childOf(map, at)), at);
    if (this.table.sizeOf(map) > 2 * FEW_KEYS) this.indexes.set(map, index);
    return index.get(key);
  }

  private follow(root: NodeId, path: DocumentPath): Nearest {
    const { table } = this;
    let [node, key]: [NodeId, NodeId?] = [root];
    for (const step of path) {
      const type = table.typeOf(node);
      const index = type === "map" ? this.indexOf(node, String(step)) : Number(step);
      if (index === undefined || !(index >= 0 && index < table.sizeOf(node))) return { key, node, isExact: false };
      key = type === "map" ? table.childOf(node, index) : undefined;
      node = table.childOf(node, type === "map" ? index + 1 : index);
    }
    return { key, node, isExact: true };
  }

  /**
   * A member covers its key and its value if they fit on one line. Otherwise it covers its key alone, so that an editor
   * does not underline a whole schema.
   */
  locate(root: NodeId, path: DocumentPath): Location {
    const { table } = this;
    const { key, node } = this.follow(root, path);
    if (key === undefined) return table.placeOf(node);
    const whole = table.placeAt(table.startOf(key), table.endOf(node));
    return whole.endLine === whole.line ? whole : table.placeOf(key);
  }

  spelling(root: NodeId, path: DocumentPath): string | undefined {
    const { node, isExact } = this.follow(root, path);
    return isExact && !["map", "list", "alias"].includes(this.table.typeOf(node))
      ? scalarText(this.table, node)
      : undefined;
  }
}
