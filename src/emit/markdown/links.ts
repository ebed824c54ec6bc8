// Escapes prose, but makes links of its web addresses. A link's text is always its address, so it can hide nothing.
import { markdownCode, markdownText } from "./escape.js";

/** It stops before what would end an autolink or a table cell, and before a placeholder such as `{name}`. */
const ADDRESS = /(?<![a-z])https?:\/\/[\p{L}\d][\p{L}\p{M}\d!#-/:;=?@[\]^_~]*/giu;
const OPENERS: Readonly<Record<string, string>> = { ")": "(", "]": "[" };

/** Leaves out a bracket that was opened before the address, all after that, and the sentence's own punctuation. */
function withoutSurroundings(found: string): string {
  const open: string[] = [];
  let end = 0;
  for (let index = 0; index < found.length; index++) {
    const character = found.charAt(index);
    if (character === "(" || character === "[") open.push(character);
    else if (character in OPENERS && open.pop() !== OPENERS[character]) break;
    if (!"([.,:;!?'*".includes(character)) end = index + 1;
  }
  return found.slice(0, end);
}

/** Some renderers decode an entity within an autolink, so an address that has one is shown as code. */
function link(address: string): string {
  return /&#?\w+;/.test(address) ? markdownCode(address) : `<${address}>`;
}

/** Keeps the blank space at both ends. GitHub would link what is left of an address, with our escapes in it. */
function escaped(text: string): string {
  return text.replace(/\S(?:.*\S)?/s, markdownText).replace(/(?<=www)\.|(?<=https?):(?=\/\/)/gi, "\\$&");
}

export function linkedText(text: string): string {
  let markdown = "";
  let end = 0;
  const pattern = new RegExp(ADDRESS);
  for (let found; (found = pattern.exec(text)); pattern.lastIndex = end) {
    const address = withoutSurroundings(found[0]);
    markdown += escaped(text.slice(end, found.index)) + link(address);
    end = found.index + address.length;
  }
  return markdown + escaped(text.slice(end));
}

/** A link if all of `address` is a web address, and otherwise code. */
export function addressText(address: string): string {
  return address.match(ADDRESS)?.[0] === address ? link(address) : markdownCode(address);
}
