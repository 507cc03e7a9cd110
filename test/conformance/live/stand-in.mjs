/** Stands in for the Messages API on loopback: asks for each of the tool calls in turn, and keeps the requests. */
import { once } from "node:events";
import http from "node:http";
import { text } from "node:stream/consumers";

export async function startStandIn(calls) {
  const requests = [];
  const server = http.createServer(async (request, response) => {
    const body = await text(request);
    if (request.url.includes("count_tokens")) return response.end('{"input_tokens":1}');
    if (!request.url.startsWith("/v1/messages")) return response.writeHead(404).end("{}");
    const turn = requests.push(JSON.parse(body)) - 1;
    const events = eventsFor(turn, calls[turn]).map(
      (event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`,
    );
    response.writeHead(200, { "content-type": "text/event-stream" }).end(events.join(""));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${server.address().port}`, requests, close: () => server.close() };
}

function eventsFor(turn, call) {
  const usage = { input_tokens: 1, output_tokens: 1 };
  const message = { id: `msg_${turn}`, type: "message", role: "assistant", model: "stand-in", content: [], usage };
  const [block, delta] = call
    ? [
        { type: "tool_use", id: `toolu_${turn}`, name: call.name, input: {} },
        { type: "input_json_delta", partial_json: JSON.stringify(call.input) },
      ]
    : [
        { type: "text", text: "" },
        { type: "text_delta", text: "done" },
      ];
  return [
    { type: "message_start", message: { ...message, stop_reason: null } },
    { type: "content_block_start", index: 0, content_block: block },
    { type: "content_block_delta", index: 0, delta },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason: call ? "tool_use" : "end_turn" }, usage },
    { type: "message_stop" },
  ];
}
