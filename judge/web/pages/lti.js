// @ts-check
// The steps of a launch inside a platform's frame, where a browser may keep no cookie. The frame's name outlasts the
// visit to the platform even where its storage is blocked too. Only a registered platform can frame these pages.
"use strict";
{
  const form = document.forms.namedItem("lti");
  const mark = " judge:";
  if (form?.dataset.goTo) {
    window.name = window.name.split(mark)[0] + mark + form.dataset.proof;
    location.replace(form.dataset.goTo);
  } else if (form) {
    const [name, proof = ""] = window.name.split(mark);
    window.name = name;
    form.append(Object.assign(document.createElement("input"), {type: "hidden", name: "proof", value: proof}));
    form.submit();
  }
  if (document.getElementById("registered")) (window.opener ?? window.parent).postMessage({subject: "org.imsglobal.lti.close"}, "*");
}
