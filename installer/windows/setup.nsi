; Installs for the current user, so it needs no administrator.
; installer/packing.py defines VERSION, PROGRAM (the frozen folder), its KILOBYTES, ICON and SETUP (the file to write).

Unicode true
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor lzma

!define TITLE "Dedupe Workbench"
!define WINDOW "$INSTDIR\dedupe-workbench-window.exe"
!define PROJECT "DedupeWorkbench.Project"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\DedupeWorkbench"

Name "${TITLE}"
BrandingText "${TITLE} ${VERSION}"
VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName "${TITLE}"
VIAddVersionKey FileDescription "${TITLE} Setup"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright ""
OutFile "${SETUP}"
; A fixed folder of its own, so that removing the program can remove nothing else.
InstallDir "$LOCALAPPDATA\Programs\${TITLE}"

!include MUI2.nsh
!include Integration.nsh
!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "${WINDOW}"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

!macro RemoveProgram
  ; Windows refuses to delete a program that is running.
  retry:
  ClearErrors
  Delete "${WINDOW}"
  Delete "$INSTDIR\dedupe-workbench.exe"
  IfErrors 0 closed
  MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "Close ${TITLE} first." /SD IDCANCEL IDRETRY retry
  Abort
  closed:
  RMDir /r "$INSTDIR\_internal"
  Delete "$INSTDIR\THIRD-PARTY-NOTICES.txt"
!macroend

Section
  !insertmacro RemoveProgram
  SetOutPath "$INSTDIR"
  File /r "${PROGRAM}\*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\${TITLE}.lnk" "${WINDOW}"

  WriteRegStr HKCU "Software\Classes\.dedupe" "" "${PROJECT}"
  WriteRegStr HKCU "Software\Classes\${PROJECT}" "" "${TITLE} project"
  WriteRegStr HKCU "Software\Classes\${PROJECT}\DefaultIcon" "" "${WINDOW},0"
  WriteRegStr HKCU "Software\Classes\${PROJECT}\shell\open\command" "" '"${WINDOW}" "%1"'
  ${NotifyShell_AssocChanged}

  WriteRegStr HKCU "${LISTING}" DisplayName "${TITLE}"
  WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${LISTING}" DisplayIcon "${WINDOW},0"
  WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegDWORD HKCU "${LISTING}" EstimatedSize ${KILOBYTES}
  WriteRegDWORD HKCU "${LISTING}" NoModify 1
  WriteRegDWORD HKCU "${LISTING}" NoRepair 1
SectionEnd

Section Uninstall
  !insertmacro RemoveProgram
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\${TITLE}.lnk"
  DeleteRegKey HKCU "Software\Classes\.dedupe"
  DeleteRegKey HKCU "Software\Classes\${PROJECT}"
  DeleteRegKey HKCU "${LISTING}"
  ${NotifyShell_AssocChanged}
SectionEnd
