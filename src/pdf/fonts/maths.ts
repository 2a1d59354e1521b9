/** The glyphs of maths fonts that the Adobe Glyph List does not name. Each entry is a name and then its character. */

const TEX = `
angbracketleft⟨ angbracketright⟩ floorleft⌊ floorright⌋ ceilingleft⌈ ceilingright⌉ contintegral∮ coproduct∐
unionsq⊔ intersectionsq⊓ unionmulti⊎ circledot⊙ circleminus⊖ circledivide⊘ circlecopyrt◯ hat^ vextendsingle|
vextenddouble‖ bardbl‖ arrowvertex| arrowvertexdbl‖ radicalvertex| arrowtp↑ arrowbt↓ arrowdbltp⇑ arrowdblbt⇓
epsilon1ϵ pi1ϖ rho1ϱ lscriptℓ vector⃗ tie⁀ star⋆ triangle△ triangleinv▽ triangleleft◁ triangleright▷ flat♭ natural♮
sharp♯ slurbelow⌣ slurabove⌢ arrowlefttophalf↼ arrowleftbothalf↽ arrowrighttophalf⇀ arrowrightbothalf⇁
arrowhookleft↪ arrowhookright↩ diamondmath⋄ equivasymptotic≍ precedesequal⪯ followsequal⪰ follows≻ lessmuch≪
greatermuch≫ similarequal≃ arrownortheast↗ arrowsoutheast↘ arrownorthwest↖ arrowsouthwest↙ arrowbothv↕
arrowdblbothv⇕ prime′ owner∋ negationslash̸ mapsto↦ Rfracturℜ Ifracturℑ latticetop⊤ turnstileleft⊢ turnstileright⊣
wreathproduct≀ subsetsqequal⊑ supersetsqequal⊒ dotlessjȷ check✓ maltesecross✠ square□ squaresolid■ squareplus⊞
squareminus⊟ squaremultiply⊠ squaredot⊡ diamondsolid⧫ trianglesolid▲ triangledownsld▼ triangleleftsld◀
trianglerightsld▶ defines≜ lessorsimilar≲ greaterorsimilar≳ lessorequalslant⩽ greaterorequalslant⩾ lessdblequal≦
greaterdblequal≧ lessorapproxeql⪅ greaterorapproxeql⪆ approxorequal≊ subsetnoteql⊊ supersetnoteql⊋ notsubseteql⊈
notexistential∄ notbar∤ planckover2piℏ planckover2pi1ℏ complement∁ circleR® circleasterisk⊛ forces⊩ satisfies⊨
squiggleright⇝ dblarrowheadright↠ multicloseleft⋉ multicloseright⋊ intercal⊺ measuredangle∡ visiblespace␣
compwordmark‌ perthousandzero₀ suppress̷ Germandblsẞ`;

/** Linotype's Mathematical Pi and Universal fonts, in which many journals set their signs and Greek letters. */
const LINOTYPE = `
H11001+ H11002− H11003× H11004÷ H11005= H11006± H11007∓ H11008∝ H11009∞ H11011∼ H11013≡ H11015≈ H11021< H11022> H11032′
H11033″ H11034° H11036⊥ H11080⋅ H11088≤ H11091≥ H11128∂ H11229≃ H11270≪ H11271≫ H11349≤ H11350≥ H11351≲ H11407≳ H11545+
H11546− H11547× H11549= H11550± H11569* H11612∇ H20648‖ H20841| H20849( H20850) H20851[ H20852] H20853{ H20854} H20855⟨ H20856⟩
H20858∑ H20862/ H20881√ H20885∫ H33528∈ H9003Γ H9004Δ H9008Θ H9011Λ H9016Π H9018Σ H9021Φ H9023Ψ H9024Ω H9251α H9252β
H9253γ H9254δ H9255ε H9256ζ H9257η H9258θ H9260κ H9261λ H9262μ H9263ν H9264ξ H9266π H9267ρ H9268σ H9270τ H9272φ H9273χ
H9274ψ H9275ω H9278ϕ H9280ϵ`;

const BY_NAME = new Map(
  (TEX + LINOTYPE)
    .trim()
    .split(/\s/)
    .map((entry) => [entry.slice(0, -1), entry.slice(-1)]),
);

export const textOfMathsName = (name: string): string | undefined => BY_NAME.get(name);

/** "summationdisplay" is a larger "summation", and "parenleftBigg" a larger "parenleft". */
export const withoutTexSize = (name: string): string => name.replace(/([bB]igg?\d?|text|display|wide(r|st)?)$/, "");

/** Where the OT1 and T1 text encodings put ligatures, quotation marks and dashes. */
const OUTSIDE_ASCII = new Map<number, string>([
  ...["ff", "fi", "fl", "ffi", "ffl", "“", "”"].map((text, index): [number, string] => [11 + index, text]),
  ...["–", "—"].map((text, index): [number, string] => [21 + index, text]),
  ...["ff", "fi", "fl", "ffi", "ffl"].map((text, index): [number, string] => [27 + index, text]),
]);

/** The bitmap fonts of TeX name no glyph, but keep the codes of their encoding. */
export function textOfTexCode(code: number, isProse: boolean): string | undefined {
  if ((code >= 0x20 && code < 0x7f) || (isProse && code >= 0xc0)) return String.fromCharCode(code);
  return isProse ? OUTSIDE_ASCII.get(code) : undefined;
}
