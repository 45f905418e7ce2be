package browser

// The names that the global objects of Chromium 156 and Firefox 153 have beyond the language's own.
// Each is refused, unless the global object has a member that models it.
const (
	unmodelledEverywhere = "AbortController AbortSignal AudioData AudioDecoder AudioEncoder BackgroundFetchManager BackgroundFetchRecord " +
		"BackgroundFetchRegistration BroadcastChannel ByteLengthQueuingStrategy CSSKeywordValue CSSMathClamp CSSMathInvert CSSMathMax " +
		"CSSMathMin CSSMathNegate CSSMathProduct CSSMathSum CSSMathValue CSSNumericArray CSSNumericValue CSSSkewX CSSSkewY CSSStyleValue " +
		"CSSUnitValue CSSUnparsedValue Cache CacheStorage CanvasGradient CanvasPattern CloseEvent CompressionStream CountQueuingStrategy " +
		"CreateMonitor CropTarget Crypto CryptoKey CustomEvent DOMMatrix DOMMatrixReadOnly DOMPoint DOMPointReadOnly DOMQuad DOMRect " +
		"DOMRectReadOnly DOMStringList DecompressionStream Directory EncodedAudioChunk EncodedVideoChunk ErrorEvent Event EventSource " +
		"EventTarget File FileList FileReader FileSystemDirectoryHandle FileSystemFileHandle FileSystemHandle FileSystemObserver " +
		"FileSystemWritableFileStream FontFace FontFaceSet FontFaceSetLoadEvent FormData GPU GPUAdapter GPUAdapterInfo GPUBindGroup " +
		"GPUBindGroupLayout GPUBuffer GPUBufferUsage GPUCanvasContext GPUColorWrite GPUCommandBuffer GPUCommandEncoder GPUCompilationInfo " +
		"GPUCompilationMessage GPUComputePassEncoder GPUComputePipeline GPUDevice GPUDeviceLostInfo GPUError GPUExternalTexture " +
		"GPUInternalError GPUMapMode GPUOutOfMemoryError GPUPipelineError GPUPipelineLayout GPUQuerySet GPUQueue GPURenderBundle " +
		"GPURenderBundleEncoder GPURenderPassEncoder GPURenderPipeline GPUSampler GPUShaderModule GPUShaderStage GPUSupportedFeatures " +
		"GPUSupportedLimits GPUTexture GPUTextureUsage GPUTextureView GPUUncapturedErrorEvent GPUValidationError HID HIDConnectionEvent " +
		"HIDDevice HIDInputReportEvent Headers IDBCursor IDBCursorWithValue IDBDatabase IDBFactory IDBIndex IDBKeyRange IDBObjectStore " +
		"IDBOpenDBRequest IDBRecord IDBRequest IDBTransaction IDBVersionChangeEvent IdleDetector ImageBitmap ImageBitmapRenderingContext " +
		"ImageData ImageDecoder ImageTrack ImageTrackList InternalError Intl Lock LockManager MediaCapabilities MediaSource " +
		"MediaSourceHandle MessageEvent NavigationPreloadManager NavigatorUAData NetworkInformation Notification Observable OffscreenCanvas " +
		"OffscreenCanvasRenderingContext2D Origin PERSISTENT Path2D Performance PerformanceEntry PerformanceMark PerformanceMeasure " +
		"PerformanceObserver PerformanceObserverEntryList PerformanceResourceTiming PerformanceServerTiming PeriodicSyncManager " +
		"PermissionStatus Permissions PressureObserver PressureRecord ProgressEvent PromiseRejectionEvent PushManager PushSubscription " +
		"PushSubscriptionOptions QuotaExceededError RTCDataChannel RTCEncodedAudioFrame RTCEncodedVideoFrame ReadableByteStreamController " +
		"ReadableStream ReadableStreamBYOBReader ReadableStreamBYOBRequest ReadableStreamDefaultController ReadableStreamDefaultReader " +
		"ReportBody ReportingObserver Request Response RestrictionTarget Scheduler SecurityPolicyViolationEvent Serial SerialPort " +
		"ServiceWorker ServiceWorkerContainer ServiceWorkerRegistration SourceBuffer SourceBufferList StorageBucket StorageBucketManager " +
		"StorageManager Subscriber SubtleCrypto SyncManager TEMPORARY TaskController TaskPriorityChangeEvent TaskSignal Temporal " +
		"TextDecoder TextDecoderStream TextEncoder TextEncoderStream TextMetrics TransformStream TransformStreamDefaultController " +
		"TrustedHTML TrustedScript TrustedScriptURL TrustedTypePolicy TrustedTypePolicyFactory URLPattern URLSearchParams USB " +
		"USBAlternateInterface USBConfiguration USBConnectionEvent USBDevice USBEndpoint USBInTransferResult USBInterface " +
		"USBIsochronousInTransferPacket USBIsochronousInTransferResult USBIsochronousOutTransferPacket USBIsochronousOutTransferResult " +
		"USBOutTransferResult UserActivation VideoColorSpace VideoDecoder VideoEncoder VideoFrame WGSLLanguageFeatures WebAssembly " +
		"WebGL2RenderingContext WebGLActiveInfo WebGLBuffer WebGLContextEvent WebGLFramebuffer WebGLObject WebGLProgram WebGLQuery " +
		"WebGLRenderbuffer WebGLRenderingContext WebGLSampler WebGLShader WebGLShaderPrecisionFormat WebGLSync WebGLTexture " +
		"WebGLTransformFeedback WebGLUniformLocation WebGLVertexArrayObject WebSocket WebSocketError WebSocketStream WebTransport " +
		"WebTransportBidirectionalStream WebTransportDatagramDuplexStream WebTransportError WebTransportReceiveStream " +
		"WebTransportSendStream WritableStream WritableStreamDefaultController WritableStreamDefaultWriter XMLHttpRequest " +
		"XMLHttpRequestEventTarget XMLHttpRequestUpload atob btoa caches createImageBitmap crossOriginIsolated crypto dump fetch indexedDB " +
		"isSecureContext location navigator onlanguagechange onoffline ononline origin trustedTypes webkitRequestFileSystem " +
		"webkitResolveLocalFileSystemURL"

	unmodelledWindow = "AbsoluteOrientationSensor AbstractRange Accelerometer AnalyserNode Animation AnimationEffect AnimationEvent AnimationPlaybackEvent " +
		"AnimationTimeline AnimationTrigger Attr Audio AudioBuffer AudioBufferSourceNode AudioContext AudioDestinationNode AudioListener " +
		"AudioNode AudioParam AudioParamMap AudioPlaybackStats AudioProcessingEvent AudioScheduledSourceNode AudioSinkInfo AudioWorklet " +
		"AudioWorkletNode AuthenticatorAssertionResponse AuthenticatorAttestationResponse AuthenticatorResponse BarProp BaseAudioContext " +
		"BatteryManager BeforeInstallPromptEvent BeforeUnloadEvent BiquadFilterNode BlobEvent BrowserCaptureMediaStreamTrack CDATASection " +
		"CSPViolationReportBody CSS CSSAnimation CSSConditionRule CSSContainerRule CSSCounterStyleRule CSSFontFaceDescriptors " +
		"CSSFontFaceRule CSSFontFeatureValuesRule CSSFontPaletteValuesRule CSSFunctionDeclarations CSSFunctionDescriptors CSSFunctionRule " +
		"CSSGroupingRule CSSImageValue CSSImportRule CSSKeyframeRule CSSKeyframesRule CSSLayerBlockRule CSSLayerStatementRule CSSMarginRule " +
		"CSSMatrixComponent CSSMediaRule CSSMozDocumentRule CSSNamespaceRule CSSNestedDeclarations CSSPageDescriptors CSSPageRule " +
		"CSSPerspective CSSPositionTryDescriptors CSSPositionTryRule CSSPositionValue CSSPropertyRule CSSPseudoElement CSSRotate CSSRule " +
		"CSSRuleList CSSScale CSSScopeRule CSSSkew CSSStartingStyleRule CSSStyleDeclaration CSSStyleProperties CSSStyleRule CSSStyleSheet " +
		"CSSSupportsRule CSSTransformComponent CSSTransformValue CSSTransition CSSTranslate CSSVariableReferenceValue CSSViewTransitionRule " +
		"CanvasCaptureMediaStream CanvasCaptureMediaStreamTrack CanvasRenderingContext2D CaptureController CaretPosition ChannelMergerNode " +
		"ChannelSplitterNode ChapterInformation CharacterBoundsUpdateEvent CharacterData Clipboard ClipboardChangeEvent ClipboardEvent " +
		"ClipboardItem CloseWatcher CommandEvent Comment CompositionEvent ConstantSourceNode ContentVisibilityAutoStateChangeEvent " +
		"ConvolverNode CookieChangeEvent CookieStore CookieStoreManager CrashReportContext Credential CredentialsContainer " +
		"CustomElementRegistry CustomStateSet DOMError DOMImplementation DOMParser DOMRectList DOMStringMap DOMTokenList DataTransfer " +
		"DataTransferItem DataTransferItemList DelayNode DelegatedInkTrailPresenter DeviceMotionEvent DeviceMotionEventAcceleration " +
		"DeviceMotionEventRotationRate DeviceOrientationEvent DevicePosture DigitalCredential Document DocumentFragment " +
		"DocumentPictureInPicture DocumentPictureInPictureEvent DocumentTimeline DocumentType DragEvent DynamicsCompressorNode EditContext " +
		"Element ElementInternals EventCounts External EyeDropper FeaturePolicy FederatedCredential Fence FencedFrameConfig " +
		"FetchLaterResult FileSystem FileSystemDirectoryEntry FileSystemDirectoryReader FileSystemEntry FileSystemFileEntry FocusEvent " +
		"FontData FormDataEvent FragmentDirective GainNode Gamepad GamepadButton GamepadEvent GamepadHapticActuator GamepadPose Geolocation " +
		"GeolocationCoordinates GeolocationPosition GeolocationPositionError GravitySensor Gyroscope HTMLAllCollection HTMLAnchorElement " +
		"HTMLAreaElement HTMLAudioElement HTMLBRElement HTMLBaseElement HTMLBodyElement HTMLButtonElement HTMLCameraElement " +
		"HTMLCanvasElement HTMLCollection HTMLDListElement HTMLDataElement HTMLDataListElement HTMLDetailsElement HTMLDialogElement " +
		"HTMLDirectoryElement HTMLDivElement HTMLDocument HTMLElement HTMLEmbedElement HTMLFencedFrameElement HTMLFieldSetElement " +
		"HTMLFontElement HTMLFormControlsCollection HTMLFormElement HTMLFrameElement HTMLFrameSetElement HTMLGeolocationElement " +
		"HTMLHRElement HTMLHeadElement HTMLHeadingElement HTMLHtmlElement HTMLIFrameElement HTMLImageElement HTMLInputElement HTMLLIElement " +
		"HTMLLabelElement HTMLLegendElement HTMLLinkElement HTMLMapElement HTMLMarqueeElement HTMLMediaElement HTMLMenuElement " +
		"HTMLMetaElement HTMLMeterElement HTMLMicrophoneElement HTMLModElement HTMLOListElement HTMLObjectElement HTMLOptGroupElement " +
		"HTMLOptionElement HTMLOptionsCollection HTMLOutputElement HTMLParagraphElement HTMLParamElement HTMLPictureElement HTMLPreElement " +
		"HTMLProgressElement HTMLQuoteElement HTMLScriptElement HTMLSelectElement HTMLSelectedContentElement HTMLSlotElement " +
		"HTMLSourceElement HTMLSpanElement HTMLStyleElement HTMLTableCaptionElement HTMLTableCellElement HTMLTableColElement " +
		"HTMLTableElement HTMLTableRowElement HTMLTableSectionElement HTMLTemplateElement HTMLTextAreaElement HTMLTimeElement " +
		"HTMLTitleElement HTMLTrackElement HTMLUListElement HTMLUnknownElement HTMLUserMediaElement HTMLVideoElement HashChangeEvent " +
		"Highlight HighlightRegistry History IIRFilterNode IdentityCredential IdentityCredentialError IdentityProvider IdleDeadline Image " +
		"ImageCapture Ink InputDeviceCapabilities InputDeviceInfo InputEvent InstallTrigger IntegrityViolationReportBody " +
		"InteractionContentfulPaint InterestEvent IntersectionObserver IntersectionObserverEntry KeyEvent Keyboard KeyboardEvent " +
		"KeyboardLayoutMap KeyframeEffect LanguageDetector LanguageModel LargestContentfulPaint LaunchParams LaunchQueue LayoutShift " +
		"LayoutShiftAttribution LinearAccelerationSensor Location MIDIAccess MIDIConnectionEvent MIDIInput MIDIInputMap MIDIMessageEvent " +
		"MIDIOutput MIDIOutputMap MIDIPort MathMLElement MediaDeviceInfo MediaDevices MediaElementAudioSourceNode MediaEncryptedEvent " +
		"MediaError MediaKeyError MediaKeyMessageEvent MediaKeySession MediaKeyStatusMap MediaKeySystemAccess MediaKeys MediaList " +
		"MediaMetadata MediaQueryList MediaQueryListEvent MediaRecorder MediaRecorderErrorEvent MediaSession MediaStream " +
		"MediaStreamAudioDestinationNode MediaStreamAudioSourceNode MediaStreamEvent MediaStreamTrack MediaStreamTrackAudioSourceNode " +
		"MediaStreamTrackAudioStats MediaStreamTrackEvent MediaStreamTrackGenerator MediaStreamTrackProcessor MediaStreamTrackVideoStats " +
		"MimeType MimeTypeArray MouseEvent MouseScrollEvent MutationObserver MutationRecord NamedNodeMap NavigateEvent Navigation " +
		"NavigationActivation NavigationCurrentEntryChangeEvent NavigationDestination NavigationHistoryEntry NavigationPrecommitController " +
		"NavigationTransition Navigator NavigatorLogin NavigatorManagedData Node NodeFilter NodeIterator NodeList NodeRange " +
		"NotRestoredReasonDetails NotRestoredReasons OTPCredential OfflineAudioCompletionEvent OfflineAudioContext OpaqueRange Option " +
		"OrientationSensor OscillatorNode OverconstrainedError PageRevealEvent PageSwapEvent PageTransitionEvent PaintRequest " +
		"PaintRequestList PannerNode PasswordCredential PaymentAddress PaymentManager PaymentMethodChangeEvent PaymentRequest " +
		"PaymentRequestUpdateEvent PaymentResponse PerformanceElementTiming PerformanceEventTiming PerformanceLongAnimationFrameTiming " +
		"PerformanceLongTaskTiming PerformanceNavigation PerformanceNavigationTiming PerformancePaintTiming PerformanceScriptTiming " +
		"PerformanceSoftNavigation PerformanceTiming PerformanceTimingConfidence PeriodicWave PermissionsPolicy PictureInPictureEvent " +
		"PictureInPictureWindow Plugin PluginArray PointerEvent PopStateEvent PopupBlockedEvent Presentation PresentationAvailability " +
		"PresentationConnection PresentationConnectionAvailableEvent PresentationConnectionCloseEvent PresentationConnectionList " +
		"PresentationReceiver PresentationRequest ProcessingInstruction Profiler ProtectedAudience PublicKeyCredential RTCCertificate " +
		"RTCDTMFSender RTCDTMFToneChangeEvent RTCDataChannelEvent RTCDtlsTransport RTCError RTCErrorEvent RTCIceCandidate RTCIceTransport " +
		"RTCPeerConnection RTCPeerConnectionIceErrorEvent RTCPeerConnectionIceEvent RTCRtpReceiver RTCRtpScriptTransform RTCRtpSender " +
		"RTCRtpTransceiver RTCSctpTransport RTCSessionDescription RTCStatsReport RTCTrackEvent RadioNodeList Range " +
		"RelativeOrientationSensor RemotePlayback ResizeObserver ResizeObserverEntry ResizeObserverSize SVGAElement SVGAngle " +
		"SVGAnimateElement SVGAnimateMotionElement SVGAnimateTransformElement SVGAnimatedAngle SVGAnimatedBoolean SVGAnimatedEnumeration " +
		"SVGAnimatedInteger SVGAnimatedLength SVGAnimatedLengthList SVGAnimatedNumber SVGAnimatedNumberList SVGAnimatedPreserveAspectRatio " +
		"SVGAnimatedRect SVGAnimatedString SVGAnimatedTransformList SVGAnimationElement SVGCircleElement SVGClipPathElement " +
		"SVGComponentTransferFunctionElement SVGDefsElement SVGDescElement SVGElement SVGEllipseElement SVGFEBlendElement " +
		"SVGFEColorMatrixElement SVGFEComponentTransferElement SVGFECompositeElement SVGFEConvolveMatrixElement SVGFEDiffuseLightingElement " +
		"SVGFEDisplacementMapElement SVGFEDistantLightElement SVGFEDropShadowElement SVGFEFloodElement SVGFEFuncAElement SVGFEFuncBElement " +
		"SVGFEFuncGElement SVGFEFuncRElement SVGFEGaussianBlurElement SVGFEImageElement SVGFEMergeElement SVGFEMergeNodeElement " +
		"SVGFEMorphologyElement SVGFEOffsetElement SVGFEPointLightElement SVGFESpecularLightingElement SVGFESpotLightElement " +
		"SVGFETileElement SVGFETurbulenceElement SVGFilterElement SVGForeignObjectElement SVGGElement SVGGeometryElement SVGGradientElement " +
		"SVGGraphicsElement SVGImageElement SVGLength SVGLengthList SVGLineElement SVGLinearGradientElement SVGMPathElement " +
		"SVGMarkerElement SVGMaskElement SVGMatrix SVGMetadataElement SVGNumber SVGNumberList SVGPathElement SVGPatternElement SVGPoint " +
		"SVGPointList SVGPolygonElement SVGPolylineElement SVGPreserveAspectRatio SVGRadialGradientElement SVGRect SVGRectElement " +
		"SVGSVGElement SVGScriptElement SVGSetElement SVGStopElement SVGStringList SVGStyleElement SVGSwitchElement SVGSymbolElement " +
		"SVGTSpanElement SVGTextContentElement SVGTextElement SVGTextPathElement SVGTextPositioningElement SVGTitleElement SVGTransform " +
		"SVGTransformList SVGUnitTypes SVGUseElement SVGViewElement Sanitizer Scheduling Screen ScreenDetailed ScreenDetails " +
		"ScreenOrientation ScriptProcessorNode ScrollAreaEvent ScrollTimeline Selection Sensor SensorErrorEvent ShadowRoot SharedWorker " +
		"SnapEvent SpeechGrammar SpeechGrammarList SpeechRecognition SpeechRecognitionErrorEvent SpeechRecognitionEvent " +
		"SpeechRecognitionPhrase SpeechSynthesis SpeechSynthesisErrorEvent SpeechSynthesisEvent SpeechSynthesisUtterance " +
		"SpeechSynthesisVoice StaticRange StereoPannerNode Storage StorageEvent StylePropertyMap StylePropertyMapReadOnly StyleSheet " +
		"StyleSheetList SubmitEvent Summarizer TaskAttributionTiming Text TextEvent TextFormat TextFormatUpdateEvent TextTrack TextTrackCue " +
		"TextTrackCueList TextTrackList TextUpdateEvent TimeEvent TimeRanges TimelineTrigger TimelineTriggerRange TimelineTriggerRangeList " +
		"ToggleEvent Touch TouchEvent TouchList TrackEvent TransitionEvent Translator TreeWalker UIEvent VTTCue VTTRegion ValidityState " +
		"VideoPlaybackQuality ViewTimeline ViewTransition ViewTransitionTypeSet Viewport VirtualKeyboard VirtualKeyboardGeometryChangeEvent " +
		"VisibilityStateEntry VisualViewport WakeLock WakeLockSentinel WaveShaperNode WebKitCSSMatrix WebKitMutationObserver WheelEvent " +
		"Window WindowControlsOverlay WindowControlsOverlayGeometryChangeEvent Worklet XMLDocument XMLSerializer XPathEvaluator " +
		"XPathExpression XPathResult XRAnchor XRAnchorSet XRBoundedReferenceSpace XRCPUDepthInformation XRCamera XRCompositionLayer " +
		"XRCubeLayer XRCylinderLayer XRDOMOverlayState XRDepthInformation XREquirectLayer XRFrame XRHand XRHitTestResult XRHitTestSource " +
		"XRInputSource XRInputSourceArray XRInputSourceEvent XRInputSourcesChangeEvent XRJointPose XRJointSpace XRLayer XRLayerEvent " +
		"XRLightEstimate XRLightProbe XRPlane XRPlaneSet XRPose XRProjectionLayer XRQuadLayer XRRay XRReferenceSpace XRReferenceSpaceEvent " +
		"XRRenderState XRRigidTransform XRSession XRSessionEvent XRSpace XRSubImage XRSystem XRTransientInputHitTestResult " +
		"XRTransientInputHitTestSource XRView XRViewerPose XRViewport XRVisibilityMaskChangeEvent XRWebGLBinding XRWebGLDepthInformation " +
		"XRWebGLLayer XRWebGLSubImage XSLTProcessor blur captureEvents chrome clientInformation close closed confirm cookieStore " +
		"crashReport credentialless customElements devicePixelRatio document documentPictureInPicture event external fence fetchLater find " +
		"focus frameElement fullScreen getComputedStyle getDefaultComputedStyle getScreenDetails getSelection history innerHeight " +
		"innerWidth launchQueue length localStorage locationbar matchMedia menubar moveBy moveTo mozInnerScreenX mozInnerScreenY navigation " +
		"netscape offscreenBuffering onabort onafterprint onanimationcancel onanimationend onanimationiteration onanimationstart " +
		"onappinstalled onauxclick onbeforeinput onbeforeinstallprompt onbeforematch onbeforeprint onbeforetoggle onbeforeunload " +
		"onbeforexrselect onblur oncancel oncanplay oncanplaythrough onchange onclick onclose oncommand oncontentvisibilityautostatechange " +
		"oncontextlost oncontextmenu oncontextrestored oncopy oncuechange oncut ondblclick ondevicemotion ondeviceorientation " +
		"ondeviceorientationabsolute ondrag ondragend ondragenter ondragexit ondragleave ondragover ondragstart ondrop ondurationchange " +
		"onemptied onended onfocus onformdata ongamepadconnected ongamepaddisconnected ongotpointercapture onhashchange oninput oninvalid " +
		"onkeydown onkeypress onkeyup onload onloadeddata onloadedmetadata onloadstart onlostpointercapture onmousedown onmouseenter " +
		"onmouseleave onmousemove onmouseout onmouseover onmouseup onmousewheel onmozfullscreenchange onmozfullscreenerror onpagehide " +
		"onpagereveal onpageshow onpageswap onpaste onpause onplay onplaying onpointercancel onpointerdown onpointerenter onpointerleave " +
		"onpointermove onpointerout onpointerover onpointerrawupdate onpointerup onpopstate onprogress onratechange onreset onresize " +
		"onscroll onscrollend onscrollsnapchange onscrollsnapchanging onsearch onsecuritypolicyviolation onseeked onseeking onselect " +
		"onselectionchange onselectstart onslotchange onstalled onstorage onsubmit onsuspend ontimeupdate ontoggle ontransitioncancel " +
		"ontransitionend ontransitionrun ontransitionstart onunload onvolumechange onwaiting onwebkitanimationend " +
		"onwebkitanimationiteration onwebkitanimationstart onwebkittransitionend onwheel open opener originAgentCluster outerHeight " +
		"outerWidth pageXOffset pageYOffset personalbar print probe prompt queryLocalFonts releaseEvents requestResize resizeBy resizeTo " +
		"screen screenLeft screenTop screenX screenY scroll scrollBy scrollByLines scrollByPages scrollMaxX scrollMaxY scrollTo scrollX " +
		"scrollY scrollbars sessionStorage setResizable showDirectoryPicker showOpenFilePicker showSaveFilePicker speechSynthesis statusbar " +
		"stop styleMedia toolbar updateCommands viewport visualViewport webkitCancelAnimationFrame webkitMediaStream " +
		"webkitRTCPeerConnection webkitRequestAnimationFrame webkitSpeechGrammar webkitSpeechGrammarList webkitSpeechRecognition " +
		"webkitSpeechRecognitionError webkitSpeechRecognitionEvent webkitURL"

	unmodelledWorkerScope = "DedicatedWorkerGlobalScope FileReaderSync FileSystemSyncAccessHandle RTCRtpScriptTransformer RTCTransformEvent Worker " +
		"WorkerGlobalScope WorkerLocation WorkerNavigator fonts importScripts name onrtctransform webkitRequestFileSystemSync " +
		"webkitResolveLocalFileSystemSyncURL"

	// fixedGlobals are those that an assignment does not replace, besides the event handlers.
	fixedGlobals = "PERSISTENT TEMPORARY caches closed cookieStore crashReport credentialless crossOriginIsolated crypto customElements document " +
		"documentPictureInPicture fence frameElement history indexedDB isSecureContext launchQueue localStorage location mozInnerScreenX " +
		"mozInnerScreenY navigator opener originAgentCluster sessionStorage speechSynthesis styleMedia trustedTypes"
)
