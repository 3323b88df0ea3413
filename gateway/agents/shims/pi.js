// jev-gateway's extension for Pi. It forwards events and decides nothing. `jev-gateway install pi` rewrites this file.
import { spawn } from "node:child_process";
import { createLocalBashOperations } from "@earendil-works/pi-coding-agent";

const { command, timeoutMs, maxBytes, tool, noAnswer } = INSTALLED;
// No request can be made to this, so Pi's own Jev client reaches nobody until the gateway has named its proxy.
const NO_PROXY = "jev-gateway:unavailable";
// By session, and outside the module so that `/reload` does not undo `/jev off`.
const switches = (globalThis[Symbol.for("jev-gateway.switches")] ??= new Map());

function runHook(event) {
  return new Promise((resolve, reject) => {
    const input = JSON.stringify(event);
    // In its own process group, so that Ctrl-C does not end it before it has answered.
    const options = { stdio: ["pipe", "pipe", "ignore"], detached: true };
    const hook = spawn(command[0], command.slice(1), options);
    const timer = setTimeout(() => hook.kill("SIGKILL"), timeoutMs);
    const chunks = [];
    hook.stdout.on("data", (chunk) => chunks.push(chunk));
    hook.stdin.on("error", reject);
    hook.on("error", reject);
    hook.on("close", (code) => {
      clearTimeout(timer);
      code === 0 ? resolve(Buffer.concat(chunks).toString()) : reject();
    });
    hook.stdin.end(input);
  });
}

function tell(ctx, message, level) {
  ctx.hasUI ? ctx.ui.notify(message, level) : process.stderr.write(`${message}\n`);
}

export default function (pi) {
  let proxyUrl;
  const pointJevAt = (baseUrl) => {
    if (baseUrl !== proxyUrl) pi.registerProvider("typesafe", { baseUrl: (proxyUrl = baseUrl) });
  };
  pointJevAt(NO_PROXY);

  // Never throws: after an error in a `tool_result` handler, Pi would pass the raw output on.
  async function send(ctx, name, fields) {
    try {
      const id = ctx.sessionManager.getSessionId();
      const common = { session_id: id, transcript_path: ctx.sessionManager.getSessionFile(), cwd: ctx.cwd };
      const client = { mode: ctx.mode, has_ui: ctx.hasUI, switches: switches.get(id) };
      const reply = JSON.parse(await runHook({ hook_event_name: name, ...common, ...client, ...fields }));
      if (reply.switches) switches.set(id, reply.switches);
      pointJevAt(reply.proxy_url ?? NO_PROXY);
      for (const notice of reply.notices ?? []) tell(ctx, notice, "warning");
      if (ctx.hasUI) ctx.ui.setStatus("jev-gateway", reply.status ?? "jev: not working");
      return reply;
    } catch {
      return noAnswer;
    }
  }

  const callOf = (event) => ({ tool_name: event.toolName, tool_use_id: event.toolCallId, tool_input: event.input });

  async function execute(_id, input, _signal, _onUpdate, ctx) {
    const { unchecked, error, result } = await send(ctx, "jev_ask", { tool_input: input });
    if (!result) throw new Error(unchecked ?? error);
    return result;
  }

  pi.on("session_start", async (_, ctx) => {
    // Pi refuses to start if two extensions load with the same tool, and pi-jev has this one too.
    const has_rival = pi.getAllTools().some(({ name }) => name === tool.name);
    if (!has_rival) pi.registerTool({ ...tool, execute });
    await send(ctx, "session_start", { has_rival });
  });

  pi.on("session_shutdown", async (event, ctx) => {
    if (event.reason !== "reload") await send(ctx, "session_shutdown");
  });

  pi.on("input", async (event, ctx) => {
    const reply = await send(ctx, "input", { tool_name: "attachment", prompt: event.text });
    const isUnchecked = reply.withheld && event.text.startsWith('<file name="');
    return isUnchecked ? { action: "transform", text: reply.withheld } : reply.result;
  });

  pi.on("tool_call", async (event, ctx) => {
    const { unchecked, confirm, result } = await send(ctx, "tool_call", callOf(event));
    if (unchecked) return { block: true, reason: unchecked };
    if (!confirm) return result;
    const allowed = await ctx.ui.confirm(confirm.title, confirm.message, { ...confirm.options, signal: ctx.signal });
    await send(ctx, "confirmation", { tool_use_id: event.toolCallId, allowed });
    return allowed ? undefined : result;
  });

  pi.on("tool_result", async (event, ctx) => {
    const output = { content: event.content, details: event.details, structuredContent: event.structuredContent };
    const { withheld, result } = await send(ctx, "tool_result", { ...callOf(event), is_error: event.isError, output });
    return withheld ? { content: [{ type: "text", text: withheld }], details: {} } : result;
  });

  // The output is held until the command ends, since a credential can span any two pieces of it.
  pi.on("user_bash", (event, ctx) => {
    if (event.excludeFromContext) return undefined;
    const shell = createLocalBashOperations({ shellPath: pi.getSettings().shellPath });
    const exec = async (line, cwd, options) => {
      const chunks = [];
      let size = 0;
      const onData = (chunk) => {
        if (size <= maxBytes) chunks.push(chunk);
        size += chunk.length;
      };
      try {
        return await shell.exec(line, cwd, { ...options, onData });
      } finally {
        const call = { tool_name: "bash", tool_input: { command: event.command } };
        const reply = await send(ctx, "user_bash", { ...call, output: Buffer.concat(chunks).toString() });
        options.onData(Buffer.from(reply.withheld ?? reply.result));
      }
    };
    return { operations: { exec } };
  });

  pi.registerCommand("jev", {
    description: "Status of jev-gateway, or: on, off, mode shadow|enforce, last, output, log, sent, check TEXT",
    handler: async (words, ctx) => {
      const reply = await send(ctx, "command", { words });
      tell(ctx, reply.unchecked ?? reply.result, reply.unchecked ? "error" : "info");
    },
  });
}
