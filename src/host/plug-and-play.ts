// Yarn's Plug'n'Play has a table of packages in the place of node_modules. This shows that table as the links that
// node_modules would hold, so nothing behind the host needs to know of it. Yarn itself lets `fs` read its archives.
import Module from "node:module";
import type { Host } from "../core/host.js";
import { join, portablePath } from "../core/portable-path.js";
import { orNothing } from "./disk-host.js";

interface PnpApi {
  findPackageLocator(path: string): object | null;
  resolveToUnqualified(name: string, issuer: string, options: { considerBuiltins: boolean }): string | null;
  resolveVirtual(path: string): string | null;
}

/** The folder before the last node_modules in a path, then the package's name if it has one, and the rest. */
const IN_NODE_MODULES = /^(.*\/)node_modules(?:\/@[^/]+$|\/((?:@[^/]+\/)?[^/]+)(.*)|$)/;

function apiFor(issuer: string): PnpApi | undefined {
  const api = (Module as unknown as { findPnpApi(path: string): PnpApi | null }).findPnpApi(issuer);
  return api?.findPackageLocator(issuer) ? api : undefined;
}

function packageFolder(issuer: string, name: string): string | undefined {
  const api = apiFor(issuer);
  // It throws for a package that the issuer does not depend on.
  const folder = orNothing(() => api?.resolveToUnqualified(name, issuer, { considerBuiltins: false }));
  if (!folder) return undefined;
  // A package with peers has a virtual path for each set of them. A workspace's files must keep their one name.
  return IN_NODE_MODULES.test(portablePath(folder)) ? folder : (api?.resolveVirtual(folder) ?? folder);
}

/** Returns the host as it is, unless Yarn has started this process. */
export function withPlugAndPlay<Base extends Host>(host: Base): Base {
  if (process.versions.pnp === undefined) return host;
  const linked = (path: string): string => {
    const [, issuer, name, rest = ""] = IN_NODE_MODULES.exec(path) ?? [];
    // An archive has a real node_modules, with its one package.
    if (issuer === undefined || name === undefined || host.kindOf(join(issuer, "node_modules", name))) return path;
    const folder = packageFolder(issuer, name);
    return folder === undefined ? path : join(folder, rest);
  };
  const holdsLinks = (path: string): boolean => {
    const [, issuer, name] = IN_NODE_MODULES.exec(path) ?? [];
    return issuer !== undefined && name === undefined && apiFor(issuer) !== undefined;
  };
  return {
    ...host,
    kindOf: (path) => (holdsLinks(path) ? "folder" : host.kindOf(linked(path))),
    realPath: (path) => (holdsLinks(path) && !host.kindOf(path) ? path : host.realPath(linked(path))),
    readText: (path) => host.readText(linked(path)),
    readLeniently: (path) => host.readLeniently(linked(path)),
    namesIn: (folder) => host.namesIn(linked(folder)),
    filesUnder: (folder) => host.filesUnder(linked(folder)),
  };
}
