import "./without-eval.ts";
import { render } from "preact";
import { Wording } from "../views/parts/layout.tsx";
import { Live } from "../views/parts/medium.tsx";
import { takeTokenFromAddress } from "./api.ts";
import { App } from "./app.tsx";
import { inPageWords } from "./setting-words.ts";

takeTokenFromAddress();
// Adding a token to the address of an open page does not load it again by itself.
addEventListener("hashchange", () => takeTokenFromAddress() && location.reload());
// A file dropped beside its target would otherwise replace the page.
for (const type of ["dragover", "drop"]) addEventListener(type, (event) => event.preventDefault());
render(
  <Live>
    <Wording.Provider value={inPageWords}>
      <App />
    </Wording.Provider>
  </Live>,
  document.body.appendChild(document.createElement("div")),
);
