// One kustomization that lists the manifests of the other outputs.
import { diagnostic } from "../../core/diagnostic.js";
import { shownPath } from "../../core/file-path.js";
import { KUSTOMIZATION_NAMES } from "../../core/kustomization-names.js";
import { compareText } from "../../core/order.js";
import { dirname, isWithin, join, relative, resolve } from "../../core/portable-path.js";
import { manifestFile } from "./manifest-file.js";
import type { OutputFile, OutputInput } from "./output.js";
import type { OutputSettings } from "./settings.js";

const [FILE_NAME, ...OTHER_NAMES] = KUSTOMIZATION_NAMES;

/** Reports what would stop kustomize from reading the file. */
function checkFolder(folder: string, { settings, manifests, host, diagnostics }: OutputInput<OutputSettings>): void {
  const outside = manifests.find((path) => !isWithin(folder, path));
  if (outside !== undefined) {
    const message = `outputs.kustomize.out is ${settings.out}, but kustomize reads no file outside that folder, such as ${shownPath(host.cwd, dirname(outside))}/*.yaml.`;
    const fix =
      "Name a folder that holds the CRD files, the roles and the webhook configurations, or move those into it.";
    diagnostics.push(diagnostic("bad-config", { message, fix }));
  }
  for (const other of OTHER_NAMES.map((name) => join(folder, name)).filter((path) => host.kindOf(path) === "file")) {
    const file = shownPath(host.cwd, other);
    const message = `${file} is a kustomization too, and kustomize takes only one in a folder.`;
    const fix = "Move it away, or name another folder in outputs.kustomize.out.";
    diagnostics.push(diagnostic("foreign-file", { message, at: { file }, fix }));
  }
}

export function kustomizeFiles(input: OutputInput<OutputSettings>): OutputFile[] {
  const folder = resolve(input.host.cwd, input.settings.out);
  checkFolder(folder, input);
  const resources = input.manifests.map((path) => relative(folder, path)).sort(compareText);
  const kustomization = { apiVersion: "kustomize.config.k8s.io/v1beta1", kind: "Kustomization", resources };
  return manifestFile(FILE_NAME, [kustomization], input);
}
