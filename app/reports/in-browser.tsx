import { render } from "preact";
import { Live } from "../views/parts/medium.tsx";
import { ReplyPage } from "./reply-page.tsx";

// The report's plain HTML is swapped for the same views, live. Hiding it until then saves laying it out.
document.documentElement.hidden = true;
addEventListener("DOMContentLoaded", () => {
  document.documentElement.hidden = false;
  const [main, data] = [document.querySelector("main"), document.getElementById("data")];
  // A file that was cut short has no data, and keeps what plain HTML it has.
  if (!main || !data) return;
  const { reply, occasion } = JSON.parse(data.textContent);
  main.replaceChildren();
  render(
    <Live>
      <ReplyPage reply={reply} occasion={occasion} />
    </Live>,
    main,
  );
});
