// main.js comes compressed, since CodeMirror would otherwise be a fifth of the page.
import { element, unpack } from "../host/dom.js";

async function runMain() {
  const script = document.createElement("script");
  script.textContent = new TextDecoder().decode(await unpack("script", "gzip"));
  document.body.append(script);
}

runMain().catch((error) => {
  element("notice").textContent = `The studio needs a browser from 2023 or later. ${error}`;
});
