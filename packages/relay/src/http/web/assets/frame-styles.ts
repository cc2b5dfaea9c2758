/** Colours, type, the frame and controls. The paper, ink and faces are the card's. */
export const FRAME_STYLES = `
:root{color-scheme:light dark;--stage:#eae8e3;--paper:#fdfcf9;--tint:#f3f1ea;--ink:#1c1b19;--soft:#5f5b54;--rule:#e4e0d6;--edge:#b9b4a8;
--good:#23603c;--good-tint:#e6f0e6;--warn:#74500a;--warn-tint:#f9efd6;--bad:#a12b20;--bad-tint:#fae8e3;
--sans:-apple-system,BlinkMacSystemFont,"Segoe UI",Inter,Roboto,"Helvetica Neue",Arial,"PingFang SC","Microsoft YaHei","Noto Sans CJK SC",sans-serif;
--serif:ui-serif,"Iowan Old Style",Charter,Georgia,"Noto Serif","Songti SC","Noto Serif CJK SC",serif;
--mono:ui-monospace,"SF Mono",Menlo,Consolas,"Liberation Mono",monospace}
@media (prefers-color-scheme:dark){:root{--stage:#111214;--paper:#1d1e21;--tint:#292a2e;--ink:#eeece6;--soft:#a9a7a1;--rule:#36373c;--edge:#5c5d64;
--good:#97d3aa;--good-tint:#203128;--warn:#e8c679;--warn-tint:#352e1d;--bad:#f4a79c;--bad-tint:#3b2523}}
*{box-sizing:border-box}
[hidden]{display:none!important}
body{margin:0;background:var(--stage);color:var(--ink);font:.9375rem/1.55 var(--sans);overflow-wrap:anywhere;-webkit-text-size-adjust:100%}
h1,h2{font-family:var(--serif);font-weight:400;line-height:1.2}
h1{margin:0 0 1.25rem;font-size:2rem;letter-spacing:-.01em}
h2{margin:2.25rem 0 .75rem;font-size:1.3rem}
p{margin:0 0 1rem}
a{color:inherit;text-underline-offset:.2em}
strong{font-weight:600}
small{display:block;color:var(--soft);font-size:.8125rem;font-weight:400}
code,pre,.mono{font-family:var(--mono);font-size:.8125rem}
:focus-visible{outline:2px solid var(--ink);outline-offset:2px}
.soft,.lead,.aside{color:var(--soft);font-weight:400}
.lead{max-width:40rem}
h1+.lead{margin:-.6rem 0 1.5rem}
.aside{margin:1rem 0;font-size:.8125rem}
.unseen,.skip:not(:focus){position:absolute;width:1px;height:1px;overflow:hidden;clip-path:inset(50%)}
.skip:focus{position:absolute;z-index:1;padding:.5rem;background:var(--paper)}
.brand{font:1.3rem/1.2 var(--serif);text-decoration:none}
.seal{aspect-ratio:1;background:var(--ink);mask:url(seal.svg) center/contain no-repeat}
.sheet{min-width:0;padding:2.5rem 2.75rem;border-radius:.75rem;background:var(--paper);box-shadow:0 0 0 1px #8881,0 1px 2px #0002,0 1.5rem 2.5rem -1.25rem #0003}
footer{display:flex;flex-wrap:wrap;align-items:baseline;gap:0 1rem;color:var(--soft);font-size:.8125rem}

.framed{display:grid;grid-template:"head main" auto "foot main" 1fr/11.5rem minmax(0,1fr);gap:1.5rem 2rem;max-width:72rem;min-height:100vh;margin:auto;padding:2rem}
.framed>header{grid-area:head;display:grid;gap:1.25rem;padding-top:1rem}
.framed>main{grid-area:main}
.framed>footer{grid-area:foot;align-self:start;padding:1rem .75rem 0;border-top:1px solid var(--edge)}
header .brand{padding:0 .75rem}
.me{width:100%;color:var(--ink);font-weight:600}
.menu{display:grid;gap:.125rem}
.menu a{display:flex;align-items:center;justify-content:space-between;gap:.4rem;padding:.45rem .75rem;border-radius:.5rem;color:var(--soft);font-weight:500;text-decoration:none;white-space:nowrap}
.menu a:hover{color:var(--ink)}
.menu [aria-current]{background:var(--paper);color:var(--ink);box-shadow:0 1px 2px #0002}
.count{min-width:1.3rem;padding:0 .375rem;border-radius:1rem;background:var(--ink);color:var(--paper);font-size:.75rem;line-height:1.3rem;text-align:center}
.count[data-count=held]{background:var(--warn)}
.note+h1{margin-top:1.75rem}
.tabs{display:flex;gap:1.5rem;margin:-.5rem 0 1.75rem;border-bottom:1px solid var(--rule)}
.top+.tabs{margin-bottom:0}
.tabs a,.shells>label{margin-bottom:-1px;padding:.6rem 0;border-bottom:2px solid transparent;color:var(--soft);font-weight:500;text-decoration:none;white-space:nowrap;cursor:pointer}
.tabs a:hover,.tabs [aria-current]{color:var(--ink)}
.tabs [aria-current]{border-color:var(--ink)}

.alone{display:grid;grid-template-columns:minmax(0,50rem);place-content:center;gap:1rem;min-height:100vh;padding:1rem}
.alone .sheet{display:grid;grid-template-columns:minmax(0,1fr) 17rem;align-items:center;gap:3rem;padding:3.25rem}
.alone .seal{order:1}
.alone h1{font-size:2.4rem}
.alone footer{justify-content:space-between;padding:0 .5rem}
.alone .brand{font-size:1.05rem}

button,.button{display:inline-block;padding:.45rem 1rem;border:1px solid var(--edge);border-radius:.5rem;background:var(--paper);color:var(--ink);font:inherit;font-weight:500;text-align:center;text-decoration:none;white-space:nowrap;cursor:pointer}
button:hover,.button:hover{background:var(--tint)}
.primary,.primary:hover{border-color:var(--ink);background:var(--ink);color:var(--paper)}
.primary:hover{opacity:.88}
.danger,.danger:hover{border-color:var(--bad);background:var(--bad);color:var(--paper)}
.link,.link:hover{padding:.3rem 0;border:0;background:none;color:inherit;font-weight:400;text-decoration:underline;text-underline-offset:.2em}
input,select,textarea{width:100%;min-height:2.475rem;padding:.4rem .7rem;border:1px solid var(--edge);border-radius:.5rem;background:transparent;color:inherit;font:inherit}
:is(input,select,textarea):focus-visible{outline-offset:-1px}
option{background:var(--paper)}
textarea{display:block;resize:vertical}
::placeholder{color:var(--soft);opacity:.8}
input.code{font-family:var(--mono);letter-spacing:.15em;text-transform:uppercase}
fieldset{min-width:0;margin:0;padding:0;border:0}
legend,.field>label{padding:0;font-size:.875rem;font-weight:600}
summary{width:fit-content;padding:.2rem 0;color:var(--soft);cursor:pointer}
summary:hover{color:var(--ink)}
details[open]>summary{margin-bottom:.5rem}
.stack{display:grid;grid-template-columns:minmax(0,1fr);gap:1rem}
.stack>button{justify-self:start}
.field{display:grid;grid-template-columns:minmax(0,1fr);align-content:start;gap:.3rem}
.pair{display:grid;grid-template-columns:repeat(auto-fit,minmax(13rem,1fr));gap:1rem}
.inline{display:flex;flex-wrap:wrap;align-items:end;gap:.75rem}
.inline .field{flex:1 1 9rem;max-width:22rem}
.boxed{padding:.75rem 1rem 1rem;border:1px solid var(--rule);border-radius:.5rem}
.choice{display:flex;gap:.65rem;max-width:40rem;cursor:pointer}
fieldset .choice{margin-top:.6rem}
.choice input{flex:none;width:1.05rem;min-height:0;height:1.45rem;margin:0;accent-color:var(--ink)}
.actions{display:flex;flex-wrap:wrap;gap:.5rem}
ul+.actions{margin-top:1.25rem}

@media (max-width:50rem){
body{font-size:1rem}
h1{font-size:1.7rem}
.framed{grid-template:"head" auto "main" 1fr "foot" auto/minmax(0,1fr);gap:.75rem;padding:.75rem .5rem}
.framed>header{grid-template-columns:1fr auto;align-items:center;gap:.75rem;padding:0 .25rem}
.menu{grid-column:1/-1;grid-template-columns:repeat(3,auto)}
.menu a{justify-content:center;padding:.5rem .25rem;font-size:.9375rem}
.sheet{padding:1.5rem 1.125rem}
.framed>footer{padding:0 .75rem;border:0}
.me{flex:1;width:auto}
.tabs{gap:1.1rem;overflow-x:auto;overflow-y:hidden;font-size:.9375rem}
.alone .sheet{grid-template-columns:minmax(0,1fr);gap:1.5rem;padding:1.75rem 1.5rem}
.alone .seal{order:0;width:9rem;margin:auto}
.alone h1{font-size:1.9rem}
}
@media (forced-colors:active){.seal{display:none}.menu [aria-current],.shells>:checked+label{text-decoration:underline}}
`;
