// Loaded before the program that is measured, to report the most memory that its process held.
process.on("exit", () => process.stderr.write(`\npeak ${process.resourceUsage().maxRSS}\n`));
