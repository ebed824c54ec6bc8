import { Command } from "commander";

export function flakeCommand(): Command {
  return new Command("flake");
}
