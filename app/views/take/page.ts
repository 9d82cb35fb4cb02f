import { takeScript, takeStyles } from "./assets.embedded.ts";

/** One file, so that a class's first look costs one request each. */
export const TAKE_HTML = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="robots" content="noindex">
<title>Test</title>
<link rel="icon" href="data:,">
<style>${takeStyles.text}</style>
</head>
<body><main><noscript><p>This test needs JavaScript.</p></noscript></main><script>${takeScript.text}</script></body>
</html>
`;

export const TAKE_POLICY =
  `default-src 'none'; script-src ${takeScript.hash}; style-src ${takeStyles.hash}; connect-src 'self'; ` +
  "img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
