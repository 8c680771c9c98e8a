// Meant to face the phoenix for as long as that is there.
void main()
{
    void self = getlocalvar("self");
    if (openborvariant("elapsed_time") == 1)
    {
        setentityvar(self, "friend", getentity(1));
    }
    float x = getentityproperty(getentityvar(self, "friend"), "x");
    changeentityproperty(self, "direction", x > getentityproperty(self, "x"));
}
