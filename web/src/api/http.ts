import { type Backend, type FailureKind, QueryFailure } from "./backend";

type Reply = { status: number; body: unknown };
type Question = { line: string; signal?: AbortSignal; resolve(reply: Reply): void; reject(error: unknown): void };
type Post = (path: string, body: string, signal?: AbortSignal, headers?: Record<string, string>) => Promise<Response>;

const failureKinds: Record<number, FailureKind> = { 401: "unauthorized", 409: "changed" };

const silence = (signal?: AbortSignal) =>
  new QueryFailure(signal?.aborted ? "failed" : "unreachable", "The server did not answer.");

const replyOf = async (response: Response): Promise<Reply> => ({
  status: response.status,
  body: await (response.ok ? response.json() : response.json().catch(() => ({}))),
});

export function httpBackend(token: () => string): Backend {
  const post: Post = (path, body, signal, headers) =>
    fetch(path, { method: "POST", headers: { ...headers, Authorization: `Bearer ${token()}` }, body, signal }).catch(
      () => {
        throw silence(signal);
      },
    );
  const waiting: Question[] = [];
  const inBatch = (line: string, signal?: AbortSignal) =>
    new Promise<Reply>((resolve, reject) => {
      if (waiting.push({ line, signal, resolve, reject }) === 1) queueMicrotask(() => send(waiting.splice(0), post));
    });

  return {
    async ask(name, request, { signal, purpose } = {}) {
      const json = JSON.stringify(request);
      const headers = purpose === "background" ? { "Optweave-Priority": "low" } : undefined;
      const { status, body } = await (purpose === "view"
        ? inBatch(`${name} ${json}`, signal)
        : post(`/ui/${name}`, json, signal, headers).then(replyOf));
      if (status === 200) return body as never;
      const message = (body as { error?: string }).error ?? `The server answered with status ${status}.`;
      throw new QueryFailure(failureKinds[status] ?? "failed", message);
    },
  };
}

/** Asks several questions in one request, whose replies come a line each, in any order. */
async function send(questions: Question[], post: Post) {
  const abort = new AbortController();
  const open = new Set(questions);
  for (const { signal } of questions) {
    signal?.addEventListener("abort", () => [...open].every((it) => it.signal?.aborted) && abort.abort());
  }
  try {
    const response = await post("/ui", questions.map(({ line }) => line).join("\n"), abort.signal);
    if (!response.ok) {
      const refusal = await replyOf(response);
      for (const question of questions) question.resolve(refusal);
    }
    await readLines(response, (line) => {
      const reply: Reply & { index: number } = JSON.parse(line);
      const question = questions[reply.index];
      if (question && open.delete(question)) question.resolve(reply);
    });
  } catch {
    // Those without a reply are told below.
  }
  for (const question of open) question.reject(silence(abort.signal));
}

async function readLines(response: Response, onLine: (line: string) => void) {
  const reader = response.body?.getReader();
  const decoder = new TextDecoder();
  let rest = "";
  for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
    const lines = decoder.decode(chunk.value, { stream: true }).split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? "";
    lines.forEach(onLine);
  }
}
