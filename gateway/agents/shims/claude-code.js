// jev-gateway's mod for Claude Code. It forwards the text that settings hooks cannot replace, and decides nothing.
// `jev-gateway install claude-code` rewrites this file.
const { command, timeoutMs, noAnswer } = INSTALLED;
const USER_ORIGINS = ["composer", "bridge", "sdk", "unclassified"];
// The calls that ran and failed, as opposed to those that were refused.
const failures = new Map();

async function send($, name, fields) {
  const event = { hook_event_name: name, session_id: await $.session.id(), cwd: await $.session.cwd(), ...fields };
  const { stdout } = await $.process.run(command, { stdin: JSON.stringify(event), timeoutMs });
  const reply = JSON.parse(stdout);
  for (const notice of reply.notices ?? []) $.ui.log(notice);
  return reply;
}

// The model's own words, and what the user typed, are left alone. Claude Code wraps its own prompts in a tag.
function isForeign({ door, origin, message }) {
  const isFromUser = door === "queue" || (door === "prompt" && USER_ORIGINS.includes(origin.kind));
  const isTyped = isFromUser && !message.isMeta && !message.content.some((block) => block.text?.startsWith("<"));
  return message.role === "user" && message.content.length > 0 && !isTyped;
}

function withhold(event, notice) {
  const overwritten = (block) =>
    block.type === "tool_result" ? { ...block, content: notice } : { type: "text", text: notice };
  return withContent(event, event.message.content.map(overwritten));
}

const withContent = (event, content) => ({ ...event, message: { ...event.message, content } });

// Without a `catch`, a handler that fails lets the raw text through.
export function register(on) {
  on("classic.PostToolUseFailure", async ($, event, next) => {
    failures.set(event.tool_use_id, { ran: true, is_interrupt: event.is_interrupt });
    await $.env.set("JEV_GATEWAY_MOD_SESSION", event.session_id);
    return next(event);
  });

  on("tool.call", async ($, event, next) => {
    const outcome = await next(event);
    if (!outcome.isError) return outcome;
    const { tool, tool_use_id, ...tool_input } = event;
    const failure = failures.get(tool_use_id);
    failures.delete(tool_use_id);
    const call = { tool_name: tool, tool_use_id, tool_input };
    const { withheld, masked, advice } = await send($, "ModToolError", { ...call, ...failure, output: outcome.text });
    // A masked error `result` would fail the tool's shape check.
    if (withheld ?? masked) return { deny: withheld ?? [masked, advice].filter(Boolean).join("\n\n") };
    return advice ? { ...outcome, context: [...(outcome.context ?? []), advice] } : outcome;
  }).catch(() => ({ deny: noAnswer.withheld }));

  on("session.append", async ($, event, next) => {
    if (!isForeign(event)) return next(event);
    // Tool results pass here a second time, in case a hook failed or another one overrode ours.
    // A queued prompt passes again when its turn comes.
    const source = { tool_name: event.origin.tool ?? "attachment", seen: ["tool-result", "queue"].includes(event.door) };
    const { withheld, masked } = await send($, "ModMessage", { ...source, output: event.message.content });
    return next(withheld ? withhold(event, withheld) : masked ? withContent(event, masked) : event);
  }).catch(($, event, next) => next(isForeign(event) ? withhold(event, noAnswer.withheld) : event));
}
