// A scheduled scan: it looks for a target four times a second.
void main()
{
    void self = getlocalvar("self");
    setentityvar(self, "target", findtarget(self));
    changeentityproperty(self, "nextthink", openborvariant("elapsed_time") + 50);
}
