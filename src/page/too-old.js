// Tells a browser that cannot run the page so. This file alone keeps to what any browser can parse.

if (!window.structuredClone || !window.WebSocket || !Object.hasOwn || ![].at) {
  /** @type {Record<string, string>} */
  var tooOld = {
    en: "This browser is too old for the game. Update it, or use another device.",
    es: "Este navegador es demasiado antiguo. Actualízalo o usa otro dispositivo.",
    fr: "Ce navigateur est trop ancien. Mets-le à jour ou prends un autre appareil.",
    de: "Dieser Browser ist zu alt. Aktualisiere ihn oder nimm ein anderes Gerät.",
    ar: "هذا المتصفح قديم جدًا. حدّثه أو استخدم جهازًا آخر.",
  };
  document.body.dir = "auto";
  document.body.className = "caution";
  document.body.textContent = tooOld[navigator.language.slice(0, 2)] || tooOld.en;
}
