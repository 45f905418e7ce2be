package browser

const (
	unmodelledEverywhere  = "location navigator"
	unmodelledWindow      = "history"
	unmodelledWorkerScope = "importScripts"
)
