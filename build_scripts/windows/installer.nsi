; dtree-gui for one user, with no administrator rights. installer.py defines VERSION, SOURCE, ICON,
; OUTPUT and the macro EACH_TABLE_TYPE.

Unicode true
; 64-bit like the program where NSIS can, as Debian's does: it then needs no 32-bit Windows or Wine.
!if /FileExists "${NSISDIR}/Stubs/lzma_solid-amd64-unicode"
  Target amd64-unicode
!endif
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh

!define CLASSES "Software\Classes"
!define OWN_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\dtree-gui"
!define PROGRAM "$INSTDIR\dtree-gui.exe"
!define PROJECT_TYPE "dtree-gui.project"
!define TABLE_TYPE "dtree-gui.table"

Name "dtree-gui"
OutFile "${OUTPUT}"
BrandingText "dtree-gui ${VERSION}"
InstallDir "$LOCALAPPDATA\Programs\dtree-gui"
InstallDirRegKey HKCU "${OWN_KEY}" "InstallLocation"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_LANGDLL_ALLLANGUAGES
!define MUI_LANGDLL_WINDOWTITLE "dtree-gui"
!define MUI_LANGDLL_INFO "Language / 语言"
!define MUI_LANGDLL_REGISTRY_ROOT HKCU
!define MUI_LANGDLL_REGISTRY_KEY "${OWN_KEY}"
!define MUI_LANGDLL_REGISTRY_VALUENAME "InstallerLanguage"
!define MUI_WELCOMEPAGE_TEXT "$(Welcome)"
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE SimpChinese
!insertmacro MUI_RESERVEFILE_LANGDLL

; NSIS's own welcome speaks of system files and restarting, and this touches neither.
LangString Welcome ${LANG_ENGLISH} "dtree-gui ${VERSION} will be installed for you alone, in$\n$INSTDIR$\n$\nAn earlier version is replaced. Your files and settings stay as they are."
LangString Welcome ${LANG_SIMPCHINESE} "将为当前用户安装 dtree-gui ${VERSION}，位置是$\n$INSTDIR$\n$\n旧版本会被替换，你的文件和设置保持不变。"
LangString ProjectName ${LANG_ENGLISH} "dtree-gui project"
LangString ProjectName ${LANG_SIMPCHINESE} "dtree-gui 项目"
LangString TableName ${LANG_ENGLISH} "Table"
LangString TableName ${LANG_SIMPCHINESE} "表格"
LangString StillOpen ${LANG_ENGLISH} "dtree-gui is still open. Save your work, close it, and choose Retry."
LangString StillOpen ${LANG_SIMPCHINESE} "dtree-gui 仍在运行。请保存工作并关闭它，然后选择“重试”。"

; Windows does not let a running program's file be opened for writing.
!macro WAIT_UNTIL_CLOSED FILE
  ${DoWhile} ${FileExists} "${FILE}"
    ClearErrors
    FileOpen $0 "${FILE}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION $(StillOpen) /SD IDCANCEL IDCANCEL`
      SetErrorLevel 2
      Quit
    ${EndIf}
  ${Loop}
!macroend

; Only what was installed: the user may have saved files beside it.
!macro REMOVE_PROGRAM
  !insertmacro WAIT_UNTIL_CLOSED "${PROGRAM}"
  !insertmacro WAIT_UNTIL_CLOSED "$INSTDIR\dtree.exe"
  ${If} ${FileExists} "${PROGRAM}"
    RMDir /r "$INSTDIR\_internal"
  ${EndIf}
  Delete "${PROGRAM}"
  Delete "$INSTDIR\dtree.exe"
!macroend

!macro DEFINE_TYPE TYPE NAME
  WriteRegStr HKCU "${CLASSES}\${TYPE}" "" "${NAME}"
  WriteRegStr HKCU "${CLASSES}\${TYPE}\DefaultIcon" "" "${PROGRAM},0"
  WriteRegStr HKCU "${CLASSES}\${TYPE}\shell\open\command" "" '"${PROGRAM}" "%1"'
!macroend

; This lists the program under "Open with", and leaves the type's default alone.
!macro OFFER_FOR SUFFIX
  WriteRegStr HKCU "${CLASSES}\${SUFFIX}\OpenWithProgids" "${TABLE_TYPE}" ""
!macroend

!macro WITHDRAW_FOR SUFFIX
  DeleteRegValue HKCU "${CLASSES}\${SUFFIX}\OpenWithProgids" "${TABLE_TYPE}"
  DeleteRegKey /ifempty HKCU "${CLASSES}\${SUFFIX}\OpenWithProgids"
  DeleteRegKey /ifempty HKCU "${CLASSES}\${SUFFIX}"
!macroend

Function .onInit
  !insertmacro MUI_LANGDLL_DISPLAY
FunctionEnd

Function un.onInit
  !insertmacro MUI_UNGETLANGUAGE
FunctionEnd

Section
  !insertmacro REMOVE_PROGRAM
  SetOutPath "$INSTDIR"
  File /r "${SOURCE}\*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\dtree-gui.lnk" "${PROGRAM}"

  !insertmacro DEFINE_TYPE "${PROJECT_TYPE}" "$(ProjectName)"
  !insertmacro DEFINE_TYPE "${TABLE_TYPE}" "$(TableName)"
  WriteRegStr HKCU "${CLASSES}\.dtree" "" "${PROJECT_TYPE}"
  !insertmacro EACH_TABLE_TYPE OFFER_FOR
  ${RefreshShellIcons}

  WriteRegStr HKCU "${OWN_KEY}" "DisplayName" "dtree-gui"
  WriteRegStr HKCU "${OWN_KEY}" "DisplayVersion" "${VERSION}"
  WriteRegStr HKCU "${OWN_KEY}" "DisplayIcon" "${PROGRAM}"
  WriteRegStr HKCU "${OWN_KEY}" "InstallLocation" "$INSTDIR"
  WriteRegStr HKCU "${OWN_KEY}" "UninstallString" '"$INSTDIR\uninstall.exe"'
  WriteRegStr HKCU "${OWN_KEY}" "QuietUninstallString" '"$INSTDIR\uninstall.exe" /S'
  WriteRegDWORD HKCU "${OWN_KEY}" "NoModify" 1
  WriteRegDWORD HKCU "${OWN_KEY}" "NoRepair" 1
  ${GetSize} "$INSTDIR" "/S=0K" $0 $1 $2
  WriteRegDWORD HKCU "${OWN_KEY}" "EstimatedSize" $0
SectionEnd

Section "Uninstall"
  !insertmacro REMOVE_PROGRAM
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\dtree-gui.lnk"

  ReadRegStr $0 HKCU "${CLASSES}\.dtree" ""
  ${If} $0 == "${PROJECT_TYPE}"
    DeleteRegValue HKCU "${CLASSES}\.dtree" ""
    DeleteRegKey /ifempty HKCU "${CLASSES}\.dtree"
  ${EndIf}
  !insertmacro EACH_TABLE_TYPE WITHDRAW_FOR
  DeleteRegKey HKCU "${CLASSES}\${PROJECT_TYPE}"
  DeleteRegKey HKCU "${CLASSES}\${TABLE_TYPE}"
  DeleteRegKey HKCU "${OWN_KEY}"
  ${RefreshShellIcons}
SectionEnd
