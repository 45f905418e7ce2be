package browser

// The members that nodes have in Chromium 156 or Firefox 153. Each is refused, unless a table models it.
const (
	unmodelledOfNode = "ATTRIBUTE_NODE CDATA_SECTION_NODE COMMENT_NODE DOCUMENT_FRAGMENT_NODE DOCUMENT_NODE DOCUMENT_POSITION_CONTAINED_BY " +
		"DOCUMENT_POSITION_CONTAINS DOCUMENT_POSITION_DISCONNECTED DOCUMENT_POSITION_FOLLOWING " +
		"DOCUMENT_POSITION_IMPLEMENTATION_SPECIFIC DOCUMENT_POSITION_PRECEDING DOCUMENT_TYPE_NODE ELEMENT_NODE ENTITY_NODE " +
		"ENTITY_REFERENCE_NODE NOTATION_NODE PROCESSING_INSTRUCTION_NODE TEXT_NODE appendChild baseURI childNodes cloneNode " +
		"compareDocumentPosition contains firstChild getRootNode hasChildNodes insertBefore isConnected isDefaultNamespace isEqualNode " +
		"isSameNode lastChild lookupNamespaceURI lookupPrefix nextSibling nodeName nodeType nodeValue normalize ownerDocument " +
		"parentElement parentNode previousSibling removeChild replaceChild textContent"
	unmodelledOfDocument = "URL activeElement activeViewTransition adoptNode adoptedStyleSheets alinkColor all anchors append applets ariaNotify bgColor " +
		"body browsingTopics captureEvents caretPositionFromPoint caretRangeFromPoint characterSet charset childElementCount children " +
		"clear close compatMode contentType cookie createAttribute createAttributeNS createCDATASection createComment " +
		"createDocumentFragment createElement createElementNS createEvent createExpression createNSResolver createNodeIterator " +
		"createProcessingInstruction createRange createTextNode createTreeWalker currentScript customElementRegistry defaultView " +
		"designMode dir doctype documentElement documentURI domain elementFromPoint elementsFromPoint embeds enableStyleSheetsForSet " +
		"evaluate execCommand exitFullscreen exitPictureInPicture exitPointerLock featurePolicy fgColor firstElementChild fonts forms " +
		"fragmentDirective fullscreen fullscreenElement fullscreenEnabled getAnimations getElementById getElementsByClassName " +
		"getElementsByName getElementsByTagName getElementsByTagNameNS getSelection hasFocus hasPrivateToken hasRedemptionRecord " +
		"hasStorageAccess hasUnpartitionedCookieAccess head hidden images implementation importNode inputEncoding lastElementChild " +
		"lastModified lastStyleSheetSet linkColor links location moveBefore mozCancelFullScreen mozFullScreen mozFullScreenElement " +
		"mozFullScreenEnabled mozSetImageElement onabort onanimationcancel onanimationend onanimationiteration onanimationstart " +
		"onauxclick onbeforecopy onbeforecut onbeforeinput onbeforematch onbeforepaste onbeforetoggle onbeforexrselect onblur oncancel " +
		"oncanplay oncanplaythrough onchange onclick onclose oncommand oncontentvisibilityautostatechange oncontextlost oncontextmenu " +
		"oncontextrestored oncopy oncuechange oncut ondblclick ondrag ondragend ondragenter ondragexit ondragleave ondragover " +
		"ondragstart ondrop ondurationchange onemptied onended onerror onfocus onformdata onfreeze onfullscreenchange " +
		"onfullscreenerror ongotpointercapture oninput oninvalid onkeydown onkeypress onkeyup onload onloadeddata onloadedmetadata " +
		"onloadstart onlostpointercapture onmousedown onmouseenter onmouseleave onmousemove onmouseout onmouseover onmouseup " +
		"onmousewheel onmozfullscreenchange onmozfullscreenerror onpaste onpause onplay onplaying onpointercancel onpointerdown " +
		"onpointerenter onpointerleave onpointerlockchange onpointerlockerror onpointermove onpointerout onpointerover " +
		"onpointerrawupdate onpointerup onprerenderingchange onprogress onratechange onreadystatechange onreset onresize onresume " +
		"onscroll onscrollend onscrollsnapchange onscrollsnapchanging onsearch onsecuritypolicyviolation onseeked onseeking onselect " +
		"onselectionchange onselectstart onslotchange onstalled onsubmit onsuspend ontimeupdate ontoggle ontransitioncancel " +
		"ontransitionend ontransitionrun ontransitionstart onvisibilitychange onvolumechange onwaiting onwebkitanimationend " +
		"onwebkitanimationiteration onwebkitanimationstart onwebkitfullscreenchange onwebkitfullscreenerror onwebkittransitionend " +
		"onwheel open pictureInPictureElement pictureInPictureEnabled plugins pointerLockElement preferredStyleSheetSet prepend " +
		"prerendering queryCommandEnabled queryCommandIndeterm queryCommandState queryCommandSupported queryCommandValue querySelector " +
		"querySelectorAll readyState referrer releaseCapture releaseEvents replaceChildren requestStorageAccess rootElement scripts " +
		"scrollingElement selectedStyleSheetSet startViewTransition styleSheetSets styleSheets timeline title visibilityState " +
		"vlinkColor wasDiscarded webkitCancelFullScreen webkitCurrentFullScreenElement webkitExitFullscreen webkitFullscreenElement " +
		"webkitFullscreenEnabled webkitHidden webkitIsFullScreen webkitVisibilityState write writeln xmlEncoding xmlStandalone " +
		"xmlVersion"
	unmodelledOfElement = unmodelledOfTags + " " +
		"accessKey accessKeyLabel activeViewTransition after animate append ariaActionsElements ariaActiveDescendantElement ariaAtomic " +
		"ariaAutoComplete ariaBrailleLabel ariaBrailleRoleDescription ariaBusy ariaChecked ariaColCount ariaColIndex ariaColIndexText " +
		"ariaColSpan ariaControlsElements ariaCurrent ariaDescribedByElements ariaDescription ariaDetailsElements ariaDisabled " +
		"ariaErrorMessageElements ariaExpanded ariaFlowToElements ariaHasPopup ariaHidden ariaInvalid ariaKeyShortcuts ariaLabel " +
		"ariaLabelledByElements ariaLevel ariaLive ariaModal ariaMultiLine ariaMultiSelectable ariaNotify ariaOrientation " +
		"ariaOwnsElements ariaPlaceholder ariaPosInSet ariaPressed ariaReadOnly ariaRelevant ariaRequired ariaRoleDescription " +
		"ariaRowCount ariaRowIndex ariaRowIndexText ariaRowSpan ariaSelected ariaSetSize ariaSort ariaValueMax ariaValueMin " +
		"ariaValueNow ariaValueText assignedSlot attachInternals attachShadow attributeStyleMap attributes autocapitalize autocorrect " +
		"autofocus before blur checkVisibility childElementCount children classList className click clientHeight clientLeft clientTop " +
		"clientWidth closest computedStyleMap contentEditable currentCSSZoom customElementRegistry dataset dir draggable editContext " +
		"elementTiming enterKeyHint firstElementChild focus focusGroup focusGroupStart getAnimations getAttribute getAttributeNS " +
		"getAttributeNames getAttributeNode getAttributeNodeNS getBoundingClientRect getClientRects getElementsByClassName " +
		"getElementsByTagName getElementsByTagNameNS getHTML hasAttribute hasAttributeNS hasAttributes hasPointerCapture hidden " +
		"hidePopover id inert innerHTML innerText inputMode insertAdjacentElement insertAdjacentHTML insertAdjacentText " +
		"isContentEditable lang lastElementChild localName matches moveBefore mozMatchesSelector mozRequestFullScreen namespaceURI " +
		"nextElementSibling nonce offsetHeight offsetLeft offsetParent offsetTop offsetWidth onabort onanimationcancel onanimationend " +
		"onanimationiteration onanimationstart onauxclick onbeforecopy onbeforecut onbeforeinput onbeforematch onbeforepaste " +
		"onbeforetoggle onbeforexrselect onblur oncancel oncanplay oncanplaythrough onchange onclick onclose oncommand " +
		"oncontentvisibilityautostatechange oncontextlost oncontextmenu oncontextrestored oncopy oncuechange oncut ondblclick ondrag " +
		"ondragend ondragenter ondragexit ondragleave ondragover ondragstart ondrop ondurationchange onemptied onended onerror onfocus " +
		"onformdata onfullscreenchange onfullscreenerror ongotpointercapture oninput oninvalid onkeydown onkeypress onkeyup onload " +
		"onloadeddata onloadedmetadata onloadstart onlostpointercapture onmousedown onmouseenter onmouseleave onmousemove onmouseout " +
		"onmouseover onmouseup onmousewheel onmozfullscreenchange onmozfullscreenerror onpaste onpause onplay onplaying " +
		"onpointercancel onpointerdown onpointerenter onpointerleave onpointermove onpointerout onpointerover onpointerrawupdate " +
		"onpointerup onprogress onratechange onreset onresize onscroll onscrollend onscrollsnapchange onscrollsnapchanging onsearch " +
		"onsecuritypolicyviolation onseeked onseeking onselect onselectionchange onselectstart onslotchange onstalled onsubmit " +
		"onsuspend ontimeupdate ontoggle ontransitioncancel ontransitionend ontransitionrun ontransitionstart onvolumechange onwaiting " +
		"onwebkitanimationend onwebkitanimationiteration onwebkitanimationstart onwebkitfullscreenchange onwebkitfullscreenerror " +
		"onwebkittransitionend onwheel outerHTML outerText part popover prefix prepend previousElementSibling pseudo querySelector " +
		"querySelectorAll releaseCapture releasePointerCapture remove removeAttribute removeAttributeNS removeAttributeNode " +
		"replaceChildren replaceWith requestFullscreen requestPointerLock role scroll scrollBy scrollHeight scrollIntoView " +
		"scrollIntoViewIfNeeded scrollLeft scrollLeftMax scrollTo scrollTop scrollTopMax scrollWidth setAttribute setAttributeNS " +
		"setAttributeNode setAttributeNodeNS setCapture setHTML setHTMLUnsafe setPointerCapture shadowRoot showPopover slot spellcheck " +
		"startViewTransition style tabIndex tagName title toggleAttribute togglePopover translate virtualKeyboardPolicy " +
		"webkitMatchesSelector webkitRequestFullScreen webkitRequestFullscreen writingSuggestions"
	// Only some tags have these.
	unmodelledOfTags = "ERROR HAVE_CURRENT_DATA HAVE_ENOUGH_DATA HAVE_FUTURE_DATA HAVE_METADATA HAVE_NOTHING LOADED LOADING NETWORK_EMPTY " +
		"NETWORK_IDLE NETWORK_LOADING NETWORK_NO_SOURCE NONE aLink abbr accept acceptCharset accuracymode action adAuctionHeaders add " +
		"addTextTrack align allow allowFullscreen allowPaymentRequest alt archive areas as assign assignedElements assignedNodes async " +
		"attributionSrc autocomplete autolocate autoplay axis background behavior bgColor blocking border browsingTopics buffered " +
		"canPlayType cancelVideoFrameCallback caption captureStream cellIndex cellPadding cellSpacing cells ch chOff charset " +
		"checkValidity checked cite clear close closedBy code codeBase codeType colSpan color colorSpace cols command " +
		"commandForElement compact complete config content contentDocument contentWindow control controls controlsList coords " +
		"createCaption createTBody createTFoot createTHead createValueRange credentialless crossOrigin csp currentSrc currentTime data " +
		"dateTime declare decode decoding default defaultChecked defaultMuted defaultPlaybackRate defaultSelected defaultValue defer " +
		"deleteCaption deleteCell deleteRow deleteTFoot deleteTHead dirName direction disablePictureInPicture disableRemotePlayback " +
		"disabled download duration elements encoding enctype ended error event face fastSeek featurePolicy fetchPriority files form " +
		"formAction formEnctype formMethod formNoValidate formTarget frame frameBorder getContext getSVGDocument " +
		"getVideoPlaybackQuality hash headers height high host hostname href hrefTranslate hreflang hspace htmlFor httpEquiv " +
		"imageSizes imageSrcset incremental indeterminate index initialPermissionStatus insertCell insertRow integrity " +
		"interestForElement invalidReason isMap isValid item kind label labels link list load loading longDesc loop low lowsrc " +
		"marginHeight marginWidth max maxLength media mediaKeys method min minLength mozAudioCaptured mozCaptureStream " +
		"mozCaptureStreamUntilEnded mozDecodedFrames mozFragmentEnd mozFrameDelay mozGetMetadata mozHasAudio mozOpaque " +
		"mozPaintedFrames mozParsedFrames mozPresentedFrames mozPrintCallback multiple muted name namedItem naturalHeight naturalWidth " +
		"networkState noHref noModule noResize noShade noValidate noWrap onafterprint onbeforeprint onbeforeunload onencrypted " +
		"onenterpictureinpicture ongamepadconnected ongamepaddisconnected onhashchange onlanguagechange onleavepictureinpicture " +
		"onlocation onmessage onmessageerror onoffline ononline onpagehide onpageshow onpopstate onpromptaction onpromptdismiss " +
		"onrejectionhandled onstorage onstream ontrack onunhandledrejection onunload onvalidationstatuschange onwaitingforkey open " +
		"optimum options origin password pathname pattern pause paused permissionStatus ping placeholder play playbackRate played " +
		"playsInline popoverTargetAction popoverTargetElement port position poster preload preservesPitch privateToken protocol " +
		"readOnly readyState referrerPolicy rel relList remote reportValidity requestClose requestPictureInPicture requestSubmit " +
		"requestVideoFrameCallback required reset returnValue rev reversed rowIndex rowSpan rows rules sandbox scheme scope " +
		"scrollAmount scrollDelay scrolling search sectionRowIndex seekable seeking select selected selectedIndex selectedOptions " +
		"selectionDirection selectionEnd selectionStart setConstraints setCustomValidity setMediaKeys setRangeText setSelectionRange " +
		"setSinkId shadowRootClonable shadowRootCustomElementRegistry shadowRootDelegatesFocus shadowRootMode " +
		"shadowRootReferenceTarget shadowRootSerializable shadowRootSlotAssignment shape sheet show showModal showPicker sinkId size " +
		"sizes span src srcObject srcdoc srclang srcset standby start step stepDown stepUp stop stream submit summary tBodies tFoot " +
		"tHead target text textLength textTracks toBlob toDataURL track transferControlToOffscreen trueSpeed type useMap username " +
		"vAlign vLink validationMessage validity value valueAsDate valueAsNumber valueType version videoHeight videoWidth volume " +
		"vspace watch webkitAudioDecodedByteCount webkitDecodedFrameCount webkitDroppedFrameCount webkitEntries " +
		"webkitVideoDecodedByteCount webkitdirectory width willValidate wrap x y"
)
