// Answers each message from the parent with the bytes that are still in use.
process.on("message", () => {
  globalThis.gc();
  process.send(process.memoryUsage().heapUsed);
});
