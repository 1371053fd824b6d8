// Runs `dicekit.web.in_page.Page` in Pyodide. The first message has the settings, and the rest questions.
let page;

async function start({ pyodide: indexURL, code, withNumPy, ...settings }) {
  const notFetched = (what) => (cause) => {
    throw Error(`${what} could not be fetched from ${indexURL}. Are you offline? Connect, and reload. (${cause.message})`);
  };
  const { loadPyodide } = await import(`${indexURL}pyodide.mjs`).catch(notFetched("Python"));
  const pyodide = await loadPyodide({ indexURL, env: { DICEKIT_CACHE: "/tmp/tables" } });
  if (withNumPy && !(await pyodide.loadPackage("numpy")).length) notFetched("NumPy")(Error("the console has the cause"));
  pyodide.unpackArchive(Uint8Array.from(atob(code), (letter) => letter.charCodeAt(0)), "zip");
  return pyodide.pyimport("dicekit.web.in_page").Page(JSON.stringify(settings));
}

onmessage = async ({ data, ports: [port] }) => {
  try {
    if (page) port.postMessage(JSON.parse((await page).answer(JSON.stringify(data))));
    else await (page = start(data)), port.postMessage({});
  } catch (error) {
    port.postMessage({ error: String(error.message ?? error).trim().split("\n").at(-1) });
  }
};
