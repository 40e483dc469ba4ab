{ Stands in for Free Pascal's crt, which breaks the output at column 80 and waits for keys. There is no screen here, so
  colours and the cursor do nothing, and the output is plain. }
unit crt;

interface

const
  Black = 0; Blue = 1; Green = 2; Cyan = 3; Red = 4; Magenta = 5; Brown = 6; LightGray = 7; DarkGray = 8; LightBlue = 9;
  LightGreen = 10; LightCyan = 11; LightRed = 12; LightMagenta = 13; Yellow = 14; White = 15; Blink = 128;
  BW40 = 0; CO40 = 1; BW80 = 2; CO80 = 3; Mono = 7; Font8x8 = 256; C40 = CO40; C80 = CO80;
  ScreenWidth = 80; ScreenHeight = 25;

type
  TCrtCoord = 1..255;

var
  CheckBreak, CheckEOF, CheckSnow, DirectVideo: Boolean;
  TextAttr: Byte;
  LastMode, WindMin, WindMax: Word;
  WindMinX, WindMaxX, WindMinY, WindMaxY: DWord;

function ReadKey: Char;
function KeyPressed: Boolean;
function WhereX: TCrtCoord;
function WhereY: TCrtCoord;
procedure AssignCrt(var F: Text);
procedure TextMode(Mode: Word);
procedure Window(X1, Y1, X2, Y2: Byte);
procedure GotoXY(X, Y: Byte);
procedure TextColor(Color: Byte);
procedure TextBackground(Color: Byte);
procedure Delay(MS: Word);
procedure Sound(Hz: Word);
procedure ClrScr;
procedure ClrEol;
procedure InsLine;
procedure DelLine;
procedure LowVideo;
procedure HighVideo;
procedure NormVideo;
procedure NoSound;
procedure CursorOn;
procedure CursorOff;
procedure CursorBig;

implementation

{ At the end of the input, the key is Enter. }
function ReadKey: Char;
var
  Key: Char;
begin
  Key := #10;
  if not Eof(Input) then Read(Key);
  if Key = #10 then Key := #13;
  ReadKey := Key;
end;

function KeyPressed: Boolean; begin KeyPressed := True; end;
function WhereX: TCrtCoord; begin WhereX := 1; end;
function WhereY: TCrtCoord; begin WhereY := 1; end;
procedure AssignCrt(var F: Text); begin Assign(F, ''); end;
procedure TextMode(Mode: Word); begin end;
procedure Window(X1, Y1, X2, Y2: Byte); begin end;
procedure GotoXY(X, Y: Byte); begin end;
procedure TextColor(Color: Byte); begin end;
procedure TextBackground(Color: Byte); begin end;
procedure Delay(MS: Word); begin end;
procedure Sound(Hz: Word); begin end;
procedure ClrScr; begin end;
procedure ClrEol; begin end;
procedure InsLine; begin end;
procedure DelLine; begin end;
procedure LowVideo; begin end;
procedure HighVideo; begin end;
procedure NormVideo; begin end;
procedure NoSound; begin end;
procedure CursorOn; begin end;
procedure CursorOff; begin end;
procedure CursorBig; begin end;

end.
