; Windows associates by a name's last extension only, so claiming .job.json would claim every .json file.
; This adds "Open in Millrace" to the context menu of job files alone, and leaves the default program as it is.

!define MILLRACE_VERB "Software\Classes\SystemFileAssociations\.json\shell\Millrace"

!macro customInstall
  WriteRegStr SHELL_CONTEXT "${MILLRACE_VERB}" "" "Open in Millrace"
  WriteRegStr SHELL_CONTEXT "${MILLRACE_VERB}" "AppliesTo" 'System.FileName:~>".job.json"'
  WriteRegStr SHELL_CONTEXT "${MILLRACE_VERB}" "Icon" '"$INSTDIR\${APP_EXECUTABLE_FILENAME}",0'
  WriteRegStr SHELL_CONTEXT "${MILLRACE_VERB}\command" "" '"$INSTDIR\${APP_EXECUTABLE_FILENAME}" "%1"'
!macroend

!macro customUnInstall
  DeleteRegKey SHELL_CONTEXT "${MILLRACE_VERB}"
!macroend
