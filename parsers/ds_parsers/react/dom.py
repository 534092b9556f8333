"""The attributes that React lets each DOM element take."""

from collections.abc import Iterable
from functools import cache

from ds_parsers.usage import ANY_ELEMENT, SOME_HTML

_EVENTS = (
    "Abort AnimationEnd AnimationIteration AnimationStart AuxClick BeforeInput BeforeToggle Blur CanPlay "
    "CanPlayThrough Change Click CompositionEnd CompositionStart CompositionUpdate ContextMenu Copy Cut DoubleClick "
    "Drag DragEnd DragEnter DragExit DragLeave DragOver DragStart Drop DurationChange Emptied Encrypted Ended Error "
    "Focus GotPointerCapture Input Invalid KeyDown KeyPress KeyUp Load LoadStart LoadedData LoadedMetadata "
    "LostPointerCapture MouseDown MouseEnter MouseLeave MouseMove MouseOut MouseOver MouseUp Paste Pause Play "
    "Playing PointerCancel PointerDown PointerEnter PointerLeave PointerMove PointerOut PointerOver PointerUp "
    "Progress RateChange Reset Scroll ScrollEnd Seeked Seeking Select Stalled Submit Suspend TimeUpdate Toggle "
    "TouchCancel TouchEnd TouchMove TouchStart TransitionCancel TransitionEnd TransitionRun TransitionStart "
    "VolumeChange Waiting Wheel"
)
_GLOBAL = (
    "about accessKey autoCapitalize autoCorrect autoFocus autoSave className color content contentEditable "
    "contextMenu dangerouslySetInnerHTML datatype defaultChecked defaultValue dir draggable enterKeyHint "
    "exportparts hidden id inert inlist inputMode is itemID itemProp itemRef itemScope itemType lang nonce part "
    "popover popoverTarget popoverTargetAction prefix property radioGroup rel resource results rev role security "
    "slot spellCheck style suppressContentEditableWarning suppressHydrationWarning tabIndex title translate typeof "
    "unselectable vocab"
)
_BY_ELEMENT = {
    "a": "download href hrefLang media ping target type referrerPolicy",
    "area": "alt coords download href hrefLang media referrerPolicy shape target",
    "audio": "autoPlay controls controlsList crossOrigin loop mediaGroup muted playsInline preload src",
    "blockquote": "cite",
    "button": "disabled form formAction formEncType formMethod formNoValidate formTarget name type value",
    "canvas": "height width",
    "col": "span width",
    "colgroup": "span",
    "data": "value",
    "del": "cite dateTime",
    "details": "open name",
    "dialog": "closedby onCancel onClose open",
    "embed": "height src type width",
    "fieldset": "disabled form name",
    "form": "acceptCharset action autoComplete encType method name noValidate target",
    "iframe": (
        "allow allowFullScreen allowTransparency frameBorder height loading marginHeight marginWidth name "
        "referrerPolicy sandbox scrolling seamless src srcDoc width"
    ),
    "img": "alt crossOrigin decoding fetchPriority height loading referrerPolicy sizes src srcSet useMap width",
    "input": (
        "accept alt autoComplete capture checked disabled form formAction formEncType formMethod formNoValidate "
        "formTarget height list max maxLength min minLength multiple name pattern placeholder readOnly required "
        "size src step type value webkitdirectory width"
    ),
    "ins": "cite dateTime",
    "label": "form htmlFor",
    "li": "value",
    "link": (
        "as blocking crossOrigin fetchPriority href hrefLang integrity media imageSrcSet imageSizes referrerPolicy "
        "sizes type charSet precedence"
    ),
    "map": "name",
    "meta": "charSet content httpEquiv media name",
    "meter": "form high low max min optimum value",
    "object": "classID data form height name type useMap width wmode",
    "ol": "reversed start type",
    "optgroup": "disabled label",
    "option": "disabled label selected value",
    "output": "form htmlFor name",
    "progress": "max value",
    "q": "cite",
    "script": "async blocking charSet crossOrigin defer fetchPriority integrity noModule referrerPolicy src type",
    "select": "autoComplete disabled form multiple name required size value",
    "source": "height media sizes src srcSet type width",
    "style": "blocking media scoped type href precedence",
    "table": "align bgcolor border cellPadding cellSpacing frame rules summary width",
    "td": "align colSpan headers rowSpan scope abbr height width valign",
    "textarea": (
        "autoComplete cols dirName disabled form maxLength minLength name placeholder readOnly required rows value wrap"
    ),
    "th": "align colSpan headers rowSpan scope abbr",
    "time": "dateTime",
    "track": "default kind label src srcLang",
    "video": (
        "height playsInline poster width disablePictureInPicture disableRemotePlayback onResize autoPlay controls "
        "controlsList crossOrigin loop mediaGroup muted playsInline preload src"
    ),
    # Obsolete, but allowed by `HTMLProps`.
    "html": "challenge keyParams keyType manifest",
}
_SVG = (
    "accentHeight accumulate additive alignmentBaseline allowReorder alphabetic amplitude arabicForm ascent "
    "attributeName attributeType autoReverse azimuth baseFrequency baselineShift baseProfile bbox begin bias by "
    "calcMode capHeight clip clipPath clipPathUnits clipRule colorInterpolation colorInterpolationFilters "
    "colorProfile colorRendering contentScriptType contentStyleType crossOrigin cursor cx cy d decelerate descent "
    "diffuseConstant direction display divisor dominantBaseline dur dx dy edgeMode elevation enableBackground end "
    "exponent externalResourcesRequired fill fillOpacity fillRule filter filterRes filterUnits floodColor "
    "floodOpacity focusable fontFamily fontSize fontSizeAdjust fontStretch fontStyle fontVariant fontWeight format "
    "fr from fx fy g1 g2 glyphName glyphOrientationHorizontal glyphOrientationVertical glyphRef gradientTransform "
    "gradientUnits hanging height horizAdvX horizOriginX href ideographic imageRendering in in2 intercept k k1 k2 "
    "k3 k4 kernelMatrix kernelUnitLength kerning keyPoints keySplines keyTimes lengthAdjust letterSpacing "
    "lightingColor limitingConeAngle local markerEnd markerHeight markerMid markerStart markerUnits markerWidth "
    "mask maskContentUnits maskUnits mathematical max media method min mode name numOctaves offset opacity operator "
    "order orient orientation origin overflow overlinePosition overlineThickness paintOrder panose1 path pathLength "
    "patternContentUnits patternTransform patternUnits pointerEvents points pointsAtX pointsAtY pointsAtZ "
    "preserveAlpha preserveAspectRatio primitiveUnits r radius refX refY renderingIntent repeatCount repeatDur "
    "requiredExtensions requiredFeatures restart result rotate rx ry scale seed shapeRendering slope spacing "
    "specularConstant specularExponent speed spreadMethod startOffset stdDeviation stemh stemv stitchTiles "
    "stopColor stopOpacity strikethroughPosition strikethroughThickness string stroke strokeDasharray "
    "strokeDashoffset strokeLinecap strokeLinejoin strokeMiterlimit strokeOpacity strokeWidth surfaceScale "
    "systemLanguage tableValues target targetX targetY textAnchor textDecoration textLength textRendering to "
    "transform type u1 u2 underlinePosition underlineThickness unicode unicodeBidi unicodeRange unitsPerEm "
    "vAlphabetic values vectorEffect version vertAdvY vertOriginX vertOriginY vHanging vIdeographic viewBox "
    "viewTarget visibility vMathematical width widths wordSpacing writingMode x x1 x2 xChannelSelector xHeight "
    "xlinkActuate xlinkArcrole xlinkHref xlinkRole xlinkShow xlinkTitle xlinkType xmlBase xmlLang xmlns xmlnsXlink "
    "xmlSpace y y1 y2 yChannelSelector z zoomAndPan"
)
_SVG_ELEMENTS = ("svg", "g", "path", "circle", "ellipse", "line", "polygon", "polyline", "rect", "text", "use")


@cache
def elements_by_attribute() -> dict[str, tuple[str, ...]]:
    found: dict[str, tuple[str, ...]] = dict.fromkeys(_SVG.split(), _SVG_ELEMENTS)
    for element, names in _BY_ELEMENT.items():
        found |= {name: (*found.get(name, ()), element, SOME_HTML) for name in names.split()}
    handlers = [f"on{event}{phase}" for event in _EVENTS.split() for phase in ("", "Capture")]
    return found | dict.fromkeys([*_GLOBAL.split(), *handlers], (ANY_ELEMENT,))


def has_attribute(element: str, name: str) -> bool:
    takers = elements_by_attribute().get(name, ())
    is_own = any(each in takers for each in elements_of(element))
    return name == "children" or name.startswith("aria-") or is_own or ANY_ELEMENT in takers


def elements_of(element: str | None) -> list[str]:
    """A link that may be a button has the attributes of both, and its element is `a button`."""
    return element.split() if element else []


def joined_elements(elements: Iterable[str | None]) -> str | None:
    """Those with attributes of their own; or else the first that is named."""
    tags = list(dict.fromkeys(tag for element in elements for tag in elements_of(element)))
    telling = [tag for tag in tags if tag in _BY_ELEMENT]
    return " ".join(telling) or min(tags, key=lambda tag: tag == ANY_ELEMENT, default=None)
