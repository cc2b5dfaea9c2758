const shownPanel = ["about", "skills", "context", "memory", "discovery"]
  .map((tab) => `.tabs:has([value=${tab}]:checked)~.${tab}`)
  .join(",");

/** The tabs and what they hold. */
export const BACK_CSS = `
.back{display:flex;flex-direction:column}
.tabs{position:sticky;top:0;z-index:1;background:var(--paper);display:flex;flex-wrap:wrap;gap:0 var(--gap,1.75rem);margin:.875rem var(--pad) 0;border-bottom:1px solid var(--rule)}
.tabs label{margin-bottom:-1px;padding:.625rem 0;border-bottom:2px solid #0000;color:var(--soft);font-size:var(--tab,.8125rem);font-weight:550;white-space:nowrap}
.tabs label:hover{color:var(--ink)}
.tabs label:has(:checked){border-color:var(--accent);color:var(--ink)}
.back small{margin-left:.125rem;color:var(--soft);font:400 .6875rem var(--sans)}
.panel{position:relative;display:none;flex:auto;flex-direction:column;margin:0 .5rem;padding:.625rem calc(var(--pad) - .5rem);overflow-x:clip;border-radius:.375rem;outline-offset:-2px;scrollbar-width:thin;scrollbar-color:color-mix(in srgb,var(--soft) 45%,#0000) #0000}
${shownPanel}{display:flex}
.panel>*{flex:none}
.panel [id]{scroll-margin-top:3.5rem}
.panel>h2{position:absolute;clip-path:inset(50%)}
.signature{flex:none;margin:0 var(--pad);padding:.75rem 6rem .875rem 0;border-top:1px solid var(--rule);color:var(--soft);font:500 .875rem/1.1875rem var(--serif);white-space:nowrap;text-overflow:ellipsis;overflow-x:clip}
a{color:var(--accent);text-decoration-thickness:1px;text-decoration-color:color-mix(in srgb,currentColor 40%,#0000);text-underline-offset:.2em}
a:hover{text-decoration-color:currentColor}
code,pre,.key{font-family:var(--mono)}
code,pre{direction:ltr;unicode-bidi:isolate}
code{padding:.1em .3em;border-radius:.25rem;background:var(--tint);font-size:.9em}
.key{color:var(--soft);font-size:.75rem}
.lead{margin:.75rem 0 .25rem;font:400 1.0625rem/1.55 var(--serif);text-wrap:pretty}
.lead+.rows{margin-top:.75rem}
.rows div{display:grid;grid-template-columns:var(--label,8.5rem) 1fr;gap:1rem;padding:.5rem 0}
.rows div+div,.entries li:not([hidden])~li,.later{border-top:1px solid var(--rule)}
dd{white-space:pre-line}
dt{color:var(--soft)}
.sources div{padding:.75rem 0}
.sources .key{display:block}
.entries{padding:0;list-style:none}
.entries li{padding:.75rem 0}
.later{content-visibility:auto;contain-intrinsic-size:auto none auto 400rem}
.skill{display:flex;align-items:baseline;justify-content:space-between;gap:1rem}
.skill b{font-weight:600}
.skill span{flex:none;max-width:45%;color:var(--soft);font-size:.75rem}
.skill+p{margin-top:.125rem;color:var(--soft)}
.example{margin-top:.375rem;padding-inline-start:.75rem;border-inline-start:2px solid var(--rule);font:italic 400 .875rem/1.45 var(--serif)}
.fact{white-space:pre-wrap}
.footnote{display:flex;flex-wrap:wrap;gap:0 .75rem;margin-top:.1875rem;color:var(--soft);font-size:.75rem}
.verified{color:var(--accent);white-space:nowrap}
.stale{margin-inline-end:.125rem;padding:.0625rem .375rem;border-radius:.25rem;background:var(--ink);color:var(--paper);font-size:.6875rem;font-weight:600;letter-spacing:.04em;text-transform:uppercase;vertical-align:.0625rem}
.search:not([hidden]){display:flex;align-items:baseline;gap:.75rem;margin-top:.25rem}
.search input{flex:1;min-width:0;padding:.375rem .625rem;border:1px solid var(--soft);border-radius:.375rem;background:none;color:inherit;font:inherit}
.search input::placeholder,.search output{color:var(--soft)}
.search output{font-size:.75rem}
.search output:empty{margin-inline-start:-.75rem}
.empty{margin:auto;padding:1.5rem 0;color:var(--soft);font:400 1rem var(--serif);text-align:center}
.entries+.empty{margin:0;padding:.75rem 0;border-top:1px solid var(--rule);font:inherit;text-align:start}
.notice{margin:.5rem 0;padding:.5rem .75rem;border-radius:.375rem;background:var(--tint);font-size:.8125rem}
.source{display:flex;align-items:baseline;justify-content:space-between;gap:1rem;margin:.375rem 0}
.document+.source{margin-top:1.5rem;padding-top:.75rem;border-top:1px solid var(--soft)}
.unfold{flex:none;margin:-.25rem 0;padding:.25rem 0;border:0;background:none;color:var(--accent);font:550 .75rem/1.55 var(--sans);cursor:pointer}
.document :is(p,ul,ol,pre,table,blockquote){margin:0 0 .75rem}
.document :is(h1,h2,h3,h4,h5,h6){margin:.25rem 0 .5rem;font:500 1.25rem/1.3 var(--serif)}
.document details+h3{margin-top:1.5rem}
.document :is(ul,ol){padding-inline-start:1.25rem}
.document ol{padding-inline-start:1.75rem}
.document li,.document li>:is(ul,ol){margin:.25rem 0}
.document ::marker,.image{color:var(--soft)}
.document strong{font-weight:600}
.document hr{margin:1rem 0;border:0;border-top:1px solid var(--rule)}
pre{padding:.625rem .875rem;border-radius:.375rem;background:var(--tint);font-size:.78125rem;white-space:pre-wrap;tab-size:4}
pre code{padding:0;font-size:inherit}
blockquote{padding-inline-start:.875rem;border-inline-start:2px solid var(--rule);color:var(--soft)}
table{display:block;overflow-x:auto;border-collapse:collapse;font-size:.8125rem;overflow-wrap:break-word}
th,td{max-width:34em;padding-block:.375rem;padding-inline:0 1.25rem;text-align:start;vertical-align:top}
th{color:var(--soft);font-weight:550}
td{border-top:1px solid var(--rule)}
details{border-top:1px solid var(--rule)}
.document>details:nth-child(n+60){content-visibility:auto;contain-intrinsic-size:auto none auto 2.4rem}
.document>details:nth-child(n+60)>summary{outline-offset:-2px}
summary{position:relative;display:block;padding:.5rem 1.5rem .5rem 0;font-weight:600;cursor:pointer}
summary::-webkit-details-marker{display:none}
summary::after{content:"";position:absolute;top:1rem;right:.25rem;width:.375rem;height:.375rem;border:solid var(--soft);border-width:0 1.5px 1.5px 0;rotate:-45deg}
[open]>summary::after{rotate:45deg}
summary:hover{color:var(--accent)}
details details{margin-left:1rem}
details details summary{font-weight:500}
`;
