import type { VNode } from "preact";
import { keepToken } from "./api.ts";

/** Asks for the server's token, which a new tab does not have. */
export function TokenForm(): VNode {
  function submit(event: Event): void {
    event.preventDefault();
    keepToken(String(new FormData(event.currentTarget as HTMLFormElement).get("token")).trim());
    location.reload();
  }
  return (
    <form class="fields" onSubmit={submit}>
      <label>
        Token
        <input type="password" name="token" required />
      </label>
      <button type="submit" class="primary">
        Open
      </button>
    </form>
  );
}
