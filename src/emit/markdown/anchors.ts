// Headings repeat from version to version, and renderers number repeats differently, so each gets an explicit anchor.

export class Anchors {
  private readonly uses = new Map<string, number>();

  create(name: string): string {
    const slug = (name.toLowerCase().match(/[a-z\d]+/g) ?? []).join("-");
    const use = (this.uses.get(slug) ?? 0) + 1;
    this.uses.set(slug, use);
    return use === 1 ? slug : `${slug}--${use}`;
  }
}

export function heading(level: number, anchor: string, markdown: string): string {
  return `${"#".repeat(level)} <a id="${anchor}"></a>${markdown}`;
}
