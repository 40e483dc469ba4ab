program Childhood;
uses SysUtils;
var cases, i: longint; n: int64; who: string; bob: boolean;
begin
  readln(cases);
  for i := 1 to cases do begin
    readln(n, who);
    if Trim(who) = 'Alice' then bob := n mod 3 = 1 else bob := n mod 3 <> 0;
    if bob then writeln('Case ', i, ': Bob') else writeln('Case ', i, ': Alice');
  end;
end.
