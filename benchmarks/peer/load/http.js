// Requests through undici's lowest layer, which costs the generator least. Any failure ends the process.

export function send(client, { path, body, headers }, onData, onComplete = () => {}) {
  const method = body ? "POST" : "GET";
  const request = { path, method, body: body && JSON.stringify(body), headers };
  const onError = (cause) =>
    process.nextTick(() => {
      throw new Error(`${method} ${path} failed`, { cause });
    });
  const onHeaders = (status) => status < 300 || onError(`status ${status}`);
  client.dispatch(request, { onConnect() {}, onHeaders, onData, onComplete, onError });
}

export function post(client, path, body, headers = {}) {
  const request = { path, body, headers: { "content-type": "application/json", ...headers } };
  const chunks = [];
  return new Promise((resolve) =>
    send(client, request, (chunk) => chunks.push(chunk), () => resolve(JSON.parse(Buffer.concat(chunks)))),
  );
}
