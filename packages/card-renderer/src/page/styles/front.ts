const portrait = (stage: string): string => `
${stage} .card{--pad:1.75rem;--gap:.875rem;--label:5.5rem;--tab:.75rem;width:min(100%,25rem)}
${stage} .front{aspect-ratio:auto;min-height:38rem;padding:17.5rem var(--pad) 3.5rem;text-align:center}
${stage} .emblem{--x:50%;--y:8.75rem;--size:25rem;-webkit-mask:linear-gradient(#000 12rem,#0000 18rem);mask:linear-gradient(#000 12rem,#0000 18rem)}
${stage} :is(.who,.imprint){width:100%}
${stage} .who{margin-top:0}
${stage} .chips{justify-content:center}
${stage} .front .turn{right:50%;translate:50%;bottom:1rem}
${stage} h1{--scale:.82}
${stage} .one-liner{font-size:.9375rem;margin-top:1rem}
${stage} .tabs{justify-content:space-between}
${stage} .tabs small{display:none}`;

/** The front, and the portrait layout, which a narrow screen always gets. */
export const FRONT_CSS = `
.front{position:relative;display:flex;flex-direction:column;gap:1.5rem;aspect-ratio:7/4;padding:var(--pad) var(--pad) 2.5rem}
.emblem{--x:80%;--y:50%;--size:31rem;position:absolute;inset:0;overflow:hidden;border-radius:inherit;-webkit-mask:linear-gradient(90deg,#0000 52%,#000 68%);mask:linear-gradient(90deg,#0000 52%,#000 68%)}
.rosette,.monogram{position:absolute;left:var(--x);top:var(--y);translate:-50% -50%}
.rosette{width:var(--size);height:var(--size);fill:none;stroke:var(--accent);stroke-width:.65}
.monogram{display:grid;place-items:center;width:calc(var(--size)*.2);aspect-ratio:1;border-radius:50%;background:var(--seal);color:var(--on-seal);font:400 calc(var(--size)*.068)/1 var(--serif);letter-spacing:.02em;white-space:nowrap;outline:1px solid var(--accent);outline-offset:3px}
.anywhere{position:absolute;inset:0}
.who,.imprint{position:relative;width:60%}
.who{margin-block:auto}
h1{font:500 calc(var(--name)*var(--scale,1))/1.1 var(--serif);letter-spacing:-.02em;text-wrap:balance}
h1.large{--name:3.125rem}
h1.medium{--name:2.375rem}
h1.small{--name:1.625rem;line-height:1.2}
.title{margin-top:.875rem;color:var(--accent);font-size:.8125rem;font-weight:550;letter-spacing:.03em}
.one-liner{margin-top:1.375rem;color:var(--soft);font-size:1rem;line-height:1.5;text-wrap:pretty}
.imprint{font-size:.8125rem}
.domain{font-weight:550}
.chips{display:flex;flex-wrap:wrap;padding:0;list-style:none;color:var(--soft)}
.chips li:not(:last-child)::after{content:"·"/"";margin:0 .5em}
.front .turn{right:1rem;bottom:.875rem}
${portrait(".stage:has([value=portrait]:checked)")}
@media screen and (max-width:37.5rem){${portrait(".stage")}
.switches{column-gap:1rem}
.switches .layout{display:none}}
@media screen and (max-width:23rem){.stage .card{--pad:1.125rem!important;--gap:.5rem!important}}
`;
