import type { Requests } from "../protocol";
import type { Session } from "./session";

/** Serves one of our own requests, with the types that the protocol gives it. */
export function onRequest<Method extends keyof Requests>(
  { connection }: Session,
  method: Method,
  handle: (params: Requests[Method]["params"]) => Promise<Requests[Method]["result"]>,
): void {
  connection.onRequest(method, (params: Requests[Method]["params"]) => handle(params));
}
