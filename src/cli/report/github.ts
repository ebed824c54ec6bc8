// GitHub Actions' workflow commands, which show as annotations on a pull request.
import { type Diagnostic, messageBeforeFix } from "../../core/diagnostic.js";
import { showLocation } from "../../core/location.js";
import { repositoryPaths } from "./repository-path.js";

const escapeMessage = (text: string): string => text.replace(/[%\r\n]/g, encodeURIComponent);
const escapeProperty = (text: string): string => text.replace(/[%\r\n:,]/g, encodeURIComponent);

export function annotation(found: Diagnostic): string {
  const { severity, code, file, line, column, endLine, endColumn, detail, related = [], fix } = found;
  const properties = Object.entries({ file, line, col: column, endLine, endColumn, title: code })
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name}=${escapeProperty(String(value))}`);
  const places = related.map((place) => `${showLocation(place)}: ${place.message}`);
  const body = [messageBeforeFix(found), detail, ...places, fix].filter((part) => part !== undefined);
  return `::${severity === "info" ? "notice" : severity} ${properties.join(",")}::${escapeMessage(body.join("\n"))}`;
}

export function annotations(diagnostics: readonly Diagnostic[]): string[] {
  const fromRoot = repositoryPaths(process.cwd(), process.env.GITHUB_WORKSPACE);
  return diagnostics.map(({ file, related, ...rest }) =>
    annotation({
      ...rest,
      file: file && fromRoot(file),
      related: related?.map((place) => ({ ...place, file: fromRoot(place.file) })),
    }),
  );
}
